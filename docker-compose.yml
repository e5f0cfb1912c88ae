# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
# docker compose up --detach --wait
name: schedviz

x-schedviz: &schedviz
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://schedviz:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres/schedviz
    REDIS_URL: redis://redis/0
    SCHEDVIZ_URL: ${SCHEDVIZ_URL:-}
  env_file: # The other SCHEDVIZ_ settings, such as those of single sign-on and the webhook.
    - path: .env
      required: false
  volumes:
    - data:/data # Holds the generated secret key, which web and workers must share.
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *schedviz
    command: [schedviz, web, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *schedviz
    command: [schedviz, worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: schedviz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, schedviz]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # Jobs are kept in PostgreSQL, and sent again if their messages are lost.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
