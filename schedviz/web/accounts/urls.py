from django.urls import path
from rest_framework.routers import SimpleRouter

from schedviz.web.accounts import account_views, admin_views, views
from schedviz.web.accounts.oidc import views as oidc_views

router = SimpleRouter()
router.register("invitations", admin_views.InvitationViewSet, basename="invitation")
router.register("people", admin_views.PersonViewSet)
router.register("tokens", account_views.TokenViewSet)

urlpatterns = [
    # Strangers reach what is under session/, and nothing else.
    path("session/", views.SessionView.as_view()),
    path("session/methods/", views.SignInMethodsView.as_view()),
    path("session/invitation/", views.InvitationLookupView.as_view()),
    path("session/invitation/accept/", views.AcceptanceView.as_view()),
    path("session/oidc/", oidc_views.start),
    path("session/oidc/callback/", oidc_views.callback, name="oidc-callback"),
    path("account/", account_views.AccountView.as_view()),
    path("account/password/", account_views.PasswordView.as_view()),
    *router.urls,
]
