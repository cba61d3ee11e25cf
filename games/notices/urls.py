from django.urls import path

from games.notices.views import browser, inbox, mail, preferences

app_name = "notices"
urlpatterns = [
    path("inbox/", inbox.page, name="inbox"),
    path("inbox/count/", inbox.count, name="count"),
    path("inbox/read/", inbox.read_all, name="read_all"),
    path("inbox/seen/", inbox.seen, name="seen"),
    path("settings/notices/", preferences.page, name="preferences"),
    path("settings/notices/decline/", preferences.decline, name="decline"),
    path("settings/notices/chat/", preferences.webhook, name="webhook"),
    path("settings/notices/<int:pk>/test/", preferences.test, name="test"),
    path("settings/notices/<int:pk>/tested/", preferences.tested, name="tested"),
    path("settings/notices/<int:pk>/on/", preferences.switch_on, name="switch_on"),
    path("settings/notices/<int:pk>/off/", preferences.switch_off, name="switch_off"),
    path("settings/notices/push/", browser.subscribe, name="subscribe"),
    path("settings/notices/push/renew/", browser.renew, name="renew"),
    path("unsubscribe/<slug:token>/", mail.unsubscribe, name="unsubscribe"),
    path("mail-status/", mail.status, name="mail_status"),
    path("sw.js", browser.service_worker, name="service_worker"),
    path("offline/", browser.offline, name="offline"),
]
