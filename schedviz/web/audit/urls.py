from django.urls import path

from schedviz.web.audit.views import EventsView

urlpatterns = [path("events/", EventsView.as_view())]
