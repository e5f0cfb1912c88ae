from typing import Any

from rest_framework import serializers

from schedviz.web.accounts.models import MAX_USER_NAME_LENGTH, Invitation, Role, Token, User


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=256, trim_whitespace=False, **options)


class SessionSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ("name", "role")


class SignInSerializer(serializers.Serializer[None]):
    token = serializers.CharField(max_length=200, required=False, help_text="That of a sign-in link, or an API token.")
    name = serializers.CharField(max_length=MAX_USER_NAME_LENGTH, required=False)
    password = _password(required=False)

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if set(attrs) not in ({"token"}, {"name", "password"}):
            raise serializers.ValidationError("Give either `token`, or `name` and `password`.")
        return attrs


class SignInMethodsSerializer(serializers.Serializer[Any]):
    single_sign_on = serializers.CharField(allow_null=True, help_text="The name of the OpenID provider, if any.")


class PersonSerializer(serializers.ModelSerializer[User]):
    has_password = serializers.BooleanField(source="has_usable_password", read_only=True)
    uses_single_sign_on = serializers.BooleanField(read_only=True)

    class Meta:
        model = User
        fields = ("id", "name", "role", "is_active", "last_login", "has_password", "uses_single_sign_on")
        read_only_fields = fields


class PersonChangeSerializer(serializers.Serializer[None]):
    role = serializers.ChoiceField(Role.choices, required=False)
    is_active = serializers.BooleanField(required=False)


class NameSearchSerializer(serializers.Serializer[None]):
    search = serializers.CharField(max_length=200, default="", allow_blank=True)


class PasswordChangeSerializer(serializers.Serializer[None]):
    current = _password(required=False, allow_blank=True, help_text="Needed if there is one.")
    password = _password()


class NewInvitationSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=MAX_USER_NAME_LENGTH)
    role = serializers.ChoiceField(Role.choices)
    expires_in_days = serializers.IntegerField(min_value=1, max_value=30, default=7)


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    is_reset = serializers.BooleanField(read_only=True)
    created_by = serializers.CharField(source="created_by.name", read_only=True)

    class Meta:
        model = Invitation
        fields = read_only_fields = ("id", "name", "role", "is_reset", "created_by", "created_at", "expires_at")


class IssuedLinkSerializer(serializers.Serializer[Any]):
    invitation = InvitationSerializer()
    link = serializers.CharField(help_text="Given only this once. Relative unless SCHEDVIZ_URL is set.")


class LinkTokenSerializer(serializers.Serializer[None]):
    token = serializers.CharField(max_length=200, help_text="From the link's fragment.")


class AcceptanceSerializer(LinkTokenSerializer):
    password = _password()


class NewTokenSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=100)
    expires_in_days = serializers.IntegerField(min_value=1, max_value=3650, required=False, allow_null=True)


class TokenFilterSerializer(NameSearchSerializer):
    everyone = serializers.BooleanField(default=False, help_text="For admins: not only their own tokens.")


class TokenSerializer(serializers.ModelSerializer[Token]):
    owner = serializers.CharField(source="owner.name", read_only=True)
    has_expired = serializers.BooleanField(read_only=True)
    is_current = serializers.SerializerMethodField(help_text="Whether this request, or its session, rests on it.")

    class Meta:
        model = Token
        fields = ("id", "name", "owner", "created_at", "expires_at", "has_expired", "last_used_at", "is_current")
        read_only_fields = fields

    def get_is_current(self, token: Token) -> bool:
        return bool(token == self.context["request"].auth)


class IssuedTokenSerializer(serializers.Serializer[Any]):
    token = TokenSerializer()
    secret = serializers.CharField(help_text="Given only this once.")
