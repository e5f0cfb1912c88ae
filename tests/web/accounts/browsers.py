from rest_framework.test import APIClient

from schedviz.web.accounts.models import User
from schedviz.web.accounts.services import create_api_token, ensure_user

PASSWORD = "seven tall nodes"
OTHER_PASSWORD = "nine short pods "


class Browser(APIClient):
    """Keeps cookies, and speaks JSON to routes under /api/v1/."""

    def call(self, method, route, headers=None, **body):
        return getattr(self, method)(f"/api/v1/{route}/", body, format="json", headers=headers)

    def sign_in(self, name, password=PASSWORD, headers=None):
        return self.call("post", "session", headers, name=name, password=password)

    def accept(self, link, password=PASSWORD):
        return self.call("post", "session/invitation/accept", token=token_in(link), password=password)

    def rows(self, route, **query):
        return self.call("get", route, **query).json()["results"]

    @property
    def who(self):
        reply = self.call("get", "session")
        return (reply.json()["name"], reply.json()["role"]) if reply.status_code == 200 else None


def token_in(link):
    return link.split("#token=")[1].split("&")[0]


def person(name, role=None):
    user = ensure_user(name=name, role=role or name)
    user.set_password(PASSWORD)
    user.save()
    return user


def signed_in(name, role=None):
    if not User.objects.filter(name=name).exists():
        person(name, role)
    browser = Browser()
    assert browser.sign_in(name).status_code == 200
    return browser


def bearing(secret):
    return Browser(headers={"Authorization": f"Bearer {secret}"})


def script_of(user):
    return bearing(create_api_token(user))
