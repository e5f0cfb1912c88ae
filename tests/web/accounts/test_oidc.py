import pytest
from django.core.exceptions import ImproperlyConfigured

from schedviz.web.accounts.models import Role, User
from schedviz.web.accounts.oidc.options import ROLES, read_oidc_options
from tests.support.provider import new_key, openid_provider
from tests.web.accounts.browsers import PASSWORD, Browser, person

START = "/api/v1/session/oidc/"
URL = "http://testserver"


@pytest.fixture
def provider(db):
    with openid_provider() as running:
        yield running


@pytest.fixture
def configure(provider, settings):
    def apply(**variables):
        settings.PUBLIC_URL = URL
        settings.OIDC = read_oidc_options(provider.settings(**variables), URL)

    apply(ALLOW_ANYONE="true")
    return apply


@pytest.fixture
def arrive(provider, configure):
    """Goes through the flow with these claims, and gives the browser, with where it ends up as `.at`."""

    def flow(next="/", **claims):
        provider.claims = {"sub": "1", "preferred_username": "newcomer", **claims}
        browser = Browser()
        browser.at = browser.get(provider.consent(browser.get(START, {"next": next}).url)).url
        return browser

    return flow


def test_a_newcomer_gets_the_default_role_and_goes_on_to_their_page(arrive, configure):
    browser = arrive("/proposals?state=open")
    assert (browser.who, browser.at) == (("newcomer", "viewer"), "/proposals?state=open")
    configure(ALLOW_ANYONE="true", DEFAULT_ROLE="author")
    assert arrive(sub="2", preferred_username=None, name="Site Lead").who == ("Site-Lead", "author")


def test_the_subject_says_who_someone_is_and_not_the_name(arrive):
    arrive()
    assert arrive(preferred_username="renamed").who == ("newcomer", "viewer")
    assert arrive(sub="2").who == ("newcomer-sso2", "viewer")


def test_the_same_subject_at_another_issuer_is_someone_else(arrive):
    arrive()
    identity = User.objects.get().identity
    identity.issuer = "https://earlier.example"
    identity.save()
    assert arrive().who == ("newcomer-sso2", "viewer")


@pytest.mark.parametrize("name", ["approver", "Appr0ver", "admin"])
def test_no_local_account_is_taken_over_or_imitated(arrive, name):
    person("approver")
    assert arrive(preferred_username=name, email=name).who == (f"{name}-sso2", "viewer")


def test_groups_admit_and_set_the_role_at_each_sign_in(arrive, configure, provider):
    configure(VIEWER_GROUPS="staff", APPROVER_GROUPS="sre, leads")
    assert arrive(groups=["staff", {}, "leads"]).who == ("newcomer", "approver")
    assert arrive(groups="staff").who == ("newcomer", "viewer")
    assert "refused=not_allowed" in arrive(groups="not-staff").at
    provider.userinfo = {"groups": ["sre"]}
    assert arrive().who == ("newcomer", "approver")


def test_groups_do_not_take_away_the_last_admin(arrive, configure):
    configure(VIEWER_GROUPS="staff", ADMIN_GROUPS="leads")
    arrive(groups=["leads"])
    assert arrive(groups=["staff"]).who == ("newcomer", "admin")
    person("admin")
    assert arrive(groups=["staff"]).who == ("newcomer", "viewer")


@pytest.mark.parametrize(
    ("email", "verified", "admitted"),
    [
        ("ops@Team.example", True, True),
        ("ops@team.example", "false", False),
        ("ops@team.example", None, False),
        ("ops@not-team.example", True, False),
        ("team.example", True, False),
    ],
)
def test_a_domain_admits_only_verified_addresses(arrive, configure, email, verified, admitted):
    configure(ALLOWED_DOMAINS="team.example")
    assert bool(arrive(email=email, email_verified=verified).who) == User.objects.exists() == admitted


def test_an_admins_changes_hold(arrive, boss):
    browser = arrive()
    route = f"people/{User.objects.get(name='newcomer').pk}"
    boss.call("patch", route, role="approver")
    assert arrive().who == ("newcomer", "approver")
    assert boss.call("post", f"{route}/password-reset").status_code == 409
    assert browser.call("post", "account/password", password=PASSWORD).status_code == 409
    boss.call("patch", route, is_active=False)
    assert "refused=deactivated" in arrive().at


@pytest.mark.parametrize(
    "fault", [{"iss": "https://other.example"}, {"aud": "other"}, {"nonce": "old"}, {"exp": 1}, {"sub": "a\0"}], ids=str
)
def test_a_faulty_id_token_signs_nobody_in(arrive, fault):
    browser = arrive(**fault)
    assert (browser.who, browser.at) == (None, "/sign-in#refused=failed&next=%2F")


def test_a_foreign_signature_or_subject_signs_nobody_in(arrive, provider):
    provider.userinfo = {"sub": "2"}
    assert arrive().who is None
    provider.userinfo, provider.signing_key = {}, new_key()
    assert arrive().who is None


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(provider, configure):
    provider.claims = {"sub": "1"}
    browser = Browser()
    way_back = provider.consent(browser.get(START).url)
    assert "refused=failed" in Browser().get(way_back).url
    assert browser.get(way_back).url == "/"
    assert "refused=failed" in browser.get(way_back).url


@pytest.mark.parametrize("next", ["https://other.example", "//other.example", "/\\other.example", "/\t/x", START])
def test_next_stays_in_the_dashboard(arrive, next):
    assert arrive(next).at == "/"


def test_a_refusal_and_an_outage_are_told_apart(provider, configure):
    assert "refused=denied" in Browser().get(f"{START}callback/?error=access_denied").url
    provider.shutdown()
    provider.server_close()
    assert "refused=unreachable" in Browser().get(START).url


@pytest.mark.parametrize(
    ("changes", "url", "cause"),
    [
        ({"ISSUER": "http://sso.example"}, URL, "ISSUER must be"),
        ({"CLIENT_ID": ""}, URL, "needs SCHEDVIZ_OIDC_CLIENT_ID"),
        ({"ALLOW_ANYONE": ""}, URL, "who may"),
        ({"ALLOW_ANYONE": "yes"}, URL, "one of false, true"),
        ({"DEFAULT_ROLE": "root"}, URL, "DEFAULT_ROLE"),
        ({"ADMIN_GROUP": "leads"}, URL, "no setting SCHEDVIZ_OIDC_ADMIN_GROUP"),
        ({}, "", "needs SCHEDVIZ_URL"),
    ],
)
def test_a_mistaken_setting_is_named(changes, url, cause):
    variables = {"ISSUER": "https://sso.example", "CLIENT_ID": "schedviz", "ALLOW_ANYONE": "true"} | changes
    with pytest.raises(ImproperlyConfigured, match=cause):
        read_oidc_options({f"SCHEDVIZ_OIDC_{name}": value for name, value in variables.items()}, url)


def test_the_settings_know_every_role():
    assert list(ROLES) == Role.values
