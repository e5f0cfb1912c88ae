FROM python:3.13-slim AS build
RUN python -m venv /opt/schedviz
WORKDIR /source
COPY requirements.txt .
RUN /opt/schedviz/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/schedviz/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home schedviz && install -d -o schedviz -m 700 /data
COPY --from=build /opt/schedviz /opt/schedviz
ENV PATH=/opt/schedviz/bin:$PATH SCHEDVIZ_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["schedviz", "serve", "--host", "0.0.0.0"]
