from django.urls import path

from schedviz.web.lint import views

urlpatterns = [
    path("lint/", views.DraftFindingsView.as_view()),
    path("snapshots/<uuid:id>/findings/", views.SnapshotFindingsView.as_view()),
    path("runs/<uuid:id>/findings/", views.RunFindingsView.as_view()),
    path("runs/<uuid:id>/pods/<str:namespace>/<str:name>/findings/", views.PodFindingsView.as_view()),
]
