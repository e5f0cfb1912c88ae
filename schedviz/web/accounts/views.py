"""Signing in. A stranger needs no CSRF token here: the body must be JSON, which another site's page cannot send."""

from django.conf import settings
from django.contrib import auth
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from schedviz.web.accounts import serializers
from schedviz.web.accounts.authentication import TokenAuthentication
from schedviz.web.accounts.guesses import remember_browser
from schedviz.web.accounts.invitations import accept_invitation, find_invitation
from schedviz.web.accounts.models import Token, User
from schedviz.web.accounts.passwords import owner_of_password
from schedviz.web.accounts.serializers import SessionSerializer
from schedviz.web.accounts.services import redeem_sign_in_link
from schedviz.web.accounts.sessions import begin_session
from schedviz.web.api.views import validated


class SessionView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie."""
        get_token(request)
        if not isinstance(request.user, User):
            raise NotAuthenticated
        return Response(SessionSerializer(request.user).data)

    @extend_schema(request=serializers.SignInSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Sign the browser in, with a token or a password. Too many wrong passwords give 429 and Retry-After."""
        form = validated(serializers.SignInSerializer, request.data)
        if "password" in form:
            user = owner_of_password(request._request, **form)
            if user is None:
                raise AuthenticationFailed("The name or the password is wrong.")
            return _sign_in(request, user, "password")
        if user := redeem_sign_in_link(form["token"]):
            return _sign_in(request, user, "link")
        token = _api_token(form["token"])
        return _sign_in(request, token.owner, "token", token)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign the browser out."""
        auth.logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SignInMethodsView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=serializers.SignInMethodsSerializer)
    def get(self, request: Request) -> Response:
        """What this server offers beside passwords, links and tokens."""
        return Response({"single_sign_on": settings.OIDC.label if settings.OIDC else None})


class InvitationLookupView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(request=serializers.LinkTokenSerializer, responses=serializers.InvitationSerializer)
    def post(self, request: Request) -> Response:
        """What an invitation or a reset link is for. This does not use it up."""
        invitation = find_invitation(**validated(serializers.LinkTokenSerializer, request.data))
        return Response(serializers.InvitationSerializer(invitation).data)


class AcceptanceView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(request=serializers.AcceptanceSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Choose a password with an invitation or a reset link, and sign the browser in."""
        user = accept_invitation(**validated(serializers.AcceptanceSerializer, request.data))
        return _sign_in(request, user, "password")


def _sign_in(request: Request, user: User, method: str, token: Token | None = None) -> Response:
    begin_session(request._request, user, method, token)
    response = Response(SessionSerializer(user).data)
    if token is None:
        remember_browser(response, user.name)
    return response


def _api_token(secret: str) -> Token:
    try:
        token: Token = TokenAuthentication().authenticate_credentials(secret.encode())[1]
    except AuthenticationFailed as error:
        raise AuthenticationFailed(
            "This token is wrong, expired or already used. `schedviz user link NAME` prints a new link."
        ) from error
    return token
