"""What everyone may do to their own account."""

from datetime import timedelta

from django.contrib.auth import update_session_auth_hash
from django.db.models import Q, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status, viewsets
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from schedviz.web.accounts import serializers
from schedviz.web.accounts.authentication import SessionAuthentication
from schedviz.web.accounts.models import Role, Token
from schedviz.web.accounts.passwords import change_password
from schedviz.web.accounts.permissions import needs
from schedviz.web.accounts.tokens import issue_token, revoke_token
from schedviz.web.api.views import signed_in, validated

_AnyRole = needs(write=Role.VIEWER)


class AccountView(APIView):
    @extend_schema(responses=serializers.PersonSerializer)
    def get(self, request: Request) -> Response:
        """The account of whoever asks."""
        return Response(serializers.PersonSerializer(signed_in(request)).data)


class PasswordView(APIView):
    permission_classes = (_AnyRole,)

    @extend_schema(request=serializers.PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Set or change one's own password, which ends one's other sessions."""
        user = signed_in(request)
        form = validated(serializers.PasswordChangeSerializer, request.data)
        change_password(request._request, user=user, by_token=request.auth is not None, **form)
        if isinstance(request.successful_authenticator, SessionAuthentication):
            update_session_auth_hash(request._request, user)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(list=extend_schema(parameters=[serializers.TokenFilterSerializer]))
class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Token]):
    """API tokens. Everyone has their own, and an admin can list and revoke those of others."""

    permission_classes = (_AnyRole,)
    queryset = Token.objects.select_related("owner")
    serializer_class = serializers.TokenSerializer
    lookup_field = "id"

    def filter_queryset(self, queryset: QuerySet[Token]) -> QuerySet[Token]:  # type: ignore[override]
        user = signed_in(self.request)
        query = validated(serializers.TokenFilterSerializer, self.request.query_params.dict())
        is_admin = user.has_role(Role.ADMIN)
        if query["everyone"] and not is_admin:
            raise PermissionDenied(f"This needs the {Role.ADMIN} role.")
        if not (query["everyone"] or (is_admin and self.action == "destroy")):
            queryset = queryset.filter(owner=user)
        return queryset.filter(Q(name__icontains=query["search"]) | Q(owner__name__icontains=query["search"]))

    @extend_schema(request=serializers.NewTokenSerializer, responses={201: serializers.IssuedTokenSerializer})
    def create(self, request: Request) -> Response:
        """A token made with a token expires no later than that one."""
        form = validated(serializers.NewTokenSerializer, request.data)
        ends = [timezone.now() + timedelta(days=days)] if (days := form.get("expires_in_days")) else []
        if isinstance(request.auth, Token) and request.auth.expires_at:
            ends.append(request.auth.expires_at)
        user = signed_in(request)
        token, secret = issue_token(actor=user, owner=user, name=form["name"], expires_at=min(ends, default=None))
        return Response({"token": self.get_serializer(token).data, "secret": secret}, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Token) -> None:
        revoke_token(actor=signed_in(self.request), token=instance)
