from django.db import OperationalError, connection


def refuse(*query):
    raise OperationalError("connection refused")


def test_pages_the_api_and_the_health_check_say_that_the_database_is_down(group):
    api, browser = group.gm.api, group.gm.browser
    api.raise_request_exception = browser.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        answer, page, health = api.get("/api/v1/campaigns"), browser.get(group.url), browser.get("/healthz")
    assert (answer.status_code, answer.json()["code"]) == (503, "database-unavailable")
    assert (page.status_code, health.status_code) == (503, 503)
    assert "database can’t be reached" in page.content.decode()
