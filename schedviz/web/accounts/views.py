from django.contrib import auth
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from schedviz.web.accounts.authentication import TokenAuthentication
from schedviz.web.accounts.models import User
from schedviz.web.accounts.services import redeem_sign_in_link
from schedviz.web.api.views import validated


class SessionSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ("name", "role")


class SignInSerializer(serializers.Serializer[None]):
    token = serializers.CharField(max_length=200, help_text="That of a sign-in link, or an API token.")


class SessionView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie."""
        get_token(request)
        if not isinstance(request.user, User):
            raise NotAuthenticated
        return Response(SessionSerializer(request.user).data)

    # A stranger needs no CSRF token here: the body must be JSON, which another site's page cannot send.
    @extend_schema(request=SignInSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Sign the browser in."""
        token = validated(SignInSerializer, request.data)["token"]
        user = redeem_sign_in_link(token) or _owner_of_api_token(token)
        auth.login(request._request, user)
        return Response(SessionSerializer(user).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign the browser out."""
        auth.logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _owner_of_api_token(token: str) -> User:
    try:
        user: User = TokenAuthentication().authenticate_credentials(token.encode())[0]
    except AuthenticationFailed as error:
        raise AuthenticationFailed(
            "This token is wrong, expired or already used. `schedviz user link NAME` prints a new link."
        ) from error
    return user
