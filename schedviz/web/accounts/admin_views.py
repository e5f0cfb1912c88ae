"""What admins do to other people's accounts."""

from django.db.models import QuerySet
from django.db.models.functions import Lower
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.web.accounts import serializers
from schedviz.web.accounts.invitations import invite, offer_reset, open_invitations, revoke_invitation
from schedviz.web.accounts.models import Invitation, Role, User
from schedviz.web.accounts.people import update_person
from schedviz.web.accounts.permissions import needs
from schedviz.web.api.views import RecordViewSet, signed_in, validated

_Admins = needs(read=Role.ADMIN, write=Role.ADMIN)


@extend_schema_view(list=extend_schema(parameters=[serializers.NameSearchSerializer]))
class PersonViewSet(RecordViewSet[User]):
    """People, for admins. Nobody is deleted, so that a name always stands for one person."""

    permission_classes = (_Admins,)
    queryset = User.objects.select_related("identity").order_by("-is_active", Lower("name"), "pk")
    serializer_class = serializers.PersonSerializer

    def get_queryset(self) -> QuerySet[User]:
        query = validated(serializers.NameSearchSerializer, self.request.query_params)
        return super().get_queryset().filter(name__icontains=query["search"])

    @extend_schema(request=serializers.PersonChangeSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        """Takes effect at once, for sessions and tokens. 409 if no active admin would remain."""
        user = self.get_object()
        update_person(
            actor=signed_in(request), user=user, **validated(serializers.PersonChangeSerializer, request.data)
        )
        return Response(self.get_serializer(user).data)

    @extend_schema(request=None, responses={201: serializers.IssuedLinkSerializer})
    @action(detail=True, methods=["post"], url_path="password-reset")
    def password_reset(self, request: Request, id: str) -> Response:
        """A link with which this person chooses a new password."""
        return _issued(*offer_reset(actor=signed_in(request), user=self.get_object()))


class InvitationViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Invitation]):
    """Invitations and reset links that can still be used, for admins."""

    permission_classes = (_Admins,)
    serializer_class = serializers.InvitationSerializer
    lookup_field = "id"

    def get_queryset(self) -> QuerySet[Invitation]:
        return open_invitations().select_related("created_by")

    @extend_schema(request=serializers.NewInvitationSerializer, responses={201: serializers.IssuedLinkSerializer})
    def create(self, request: Request) -> Response:
        return _issued(
            *invite(actor=signed_in(request), **validated(serializers.NewInvitationSerializer, request.data))
        )

    def perform_destroy(self, instance: Invitation) -> None:
        revoke_invitation(actor=signed_in(self.request), invitation=instance)


def _issued(invitation: Invitation, link: str) -> Response:
    reply = serializers.IssuedLinkSerializer({"invitation": invitation, "link": link})
    return Response(reply.data, status.HTTP_201_CREATED)
