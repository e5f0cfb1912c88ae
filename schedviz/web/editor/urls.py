from django.urls import path

from schedviz.web.editor import views

urlpatterns = [
    path("configs/draft/", views.DraftView.as_view()),
    path("snapshots/<uuid:id>/config-hints/", views.HintsView.as_view()),
]
