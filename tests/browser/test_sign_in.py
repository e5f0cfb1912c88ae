from playwright.sync_api import expect


def test_a_link_signs_in_once_and_goes_on_to_its_page(visitor, server, shop_run, refusals):
    refusals.extend([400, 401])
    link = f"{server.sign_in_link().split('&next=')[0]}&next={shop_run}"
    visitor.goto(link)
    expect(visitor).to_have_url(shop_run)

    visitor.get_by_role("button", name="Sign out").click()
    expect(visitor.get_by_text("schedviz user link NAME")).to_be_visible()
    visitor.goto(link)
    expect(visitor.get_by_role("alert")).to_contain_text("That did not sign you in")


def test_a_pasted_token_returns_to_the_view_that_was_asked_for(visitor, server, shop_run, refusals):
    refusals.append(401)
    view = f"{shop_run}/heatmap?resource=memory&node=mid"
    visitor.goto(view)
    visitor.get_by_label("Or paste a link or a token").fill(server.token)
    visitor.keyboard.press("Enter")

    expect(visitor).to_have_url(view)
    expect(visitor.get_by_label("Colour by")).to_have_value("memory")


def test_a_viewer_is_not_offered_the_upload(visitor, server):
    token = server.installation.last_line("user", "add", "onlooker", "--role", "viewer")
    visitor.goto(f"/sign-in#token={token}")

    expect(visitor.get_by_text("Your role can look but not upload")).to_be_visible()
    expect(visitor.get_by_label("Cluster dump files")).to_have_count(0)
