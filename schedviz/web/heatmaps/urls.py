from django.urls import path

from schedviz.web.heatmaps import views

urlpatterns = [path("runs/<uuid:id>/heatmap/", views.HeatmapView.as_view())]
