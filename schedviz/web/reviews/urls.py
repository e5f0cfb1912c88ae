from django.urls import include, path

from schedviz.web.reviews import result_views

_of_a_revision = [
    path("moves/", result_views.MovesView.as_view()),
    path("workloads/", result_views.WorkloadsView.as_view()),
    path("diff/", result_views.DiffView.as_view()),
    path("markdown/", result_views.MarkdownView.as_view()),
    path("export/", result_views.ExportView.as_view()),
]

urlpatterns = [path("proposals/<uuid:id>/", include(_of_a_revision))]
