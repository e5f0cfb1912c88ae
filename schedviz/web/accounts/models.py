import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone

MAX_USER_NAME_LENGTH = 150


class Role(models.TextChoices):
    """Each role includes those before it."""

    VIEWER = "viewer"
    AUTHOR = "author"
    APPROVER = "approver"
    ADMIN = "admin"

    def and_above(self) -> list[str]:
        return Role.values[Role.values.index(self) :]


class User(AbstractBaseUser):
    name = models.CharField(max_length=MAX_USER_NAME_LENGTH, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.CharField(max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)
    # Raising it ends every session of this user for good.
    session_generation = models.PositiveIntegerField(default=0)

    objects = BaseUserManager()

    USERNAME_FIELD = "name"

    def has_role(self, role: Role) -> bool:
        return self.role in Role(role).and_above()

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.session_generation or ''}"

    @property
    def uses_single_sign_on(self) -> bool:
        return hasattr(self, "identity")


class Identity(models.Model):
    """Who a user is at an OpenID provider."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    issuer = models.TextField()
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("issuer", "subject"), name="one_user_for_a_subject"),)


class SignInLink(models.Model):
    """A link that was printed and not yet used. Only a hash of its token is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()


class Invitation(models.Model):
    """An unused link to choose a password: for a new person, or with `user` as a reset. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=MAX_USER_NAME_LENGTH)
    role = models.CharField(max_length=16, choices=Role)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ("-created_at", "id")

    @property
    def is_reset(self) -> bool:
        return self.user_id is not None


class Token(models.Model):
    """What people see of an API token. Knox keeps its hash, but not its expiry: it would delete it unannounced."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    hashed = models.OneToOneField("knox.AuthToken", models.CASCADE, related_name="+")
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created_at", "id")

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class Guess(models.Model):
    """A password that was wrong or is being checked, once for each limit that it counts against."""

    bucket = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)
