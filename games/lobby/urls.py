from django.urls import path

from games.lobby import actions, home, new_game, pages, returning, together

app_name = "flows"  # the released namespace
urlpatterns = [
    path("join/", home.join, name="join"),
    path("new/<slug:kind>/", new_game.new, name="new"),
    path("new/<slug:kind>/together/", together.new, name="together"),
    path("g/<slug:slug>/together/", together.join, name="sit_together"),
    path("play/<slug:kind>/", new_game.play_now, name="play_now"),
    path("g/<slug:slug>/lobby/", pages.lobby_seats, name="seats"),
    path("g/<slug:slug>/options/", new_game.change_options, name="options"),
    path("g/<slug:slug>/seats/of/<int:player_id>/", returning.way_in, name="way_in"),
    path("g/<slug:slug>/seats/mail/", returning.mail_link, name="mail_link"),
    path("g/<slug:slug>/seats/claim/", returning.claim, name="claim"),
    path("g/<slug:slug>/sit/", actions.sit, name="sit"),
    path("g/<slug:slug>/stand/", actions.leave, name="leave"),
    path("g/<slug:slug>/add-bot/", actions.add_bot, name="add_bot"),
    path("g/<slug:slug>/remove-seat/", actions.remove_seat, name="remove_seat"),
    path("g/<slug:slug>/take-over/", actions.take_over, name="take_over"),
    path("g/<slug:slug>/invite/", actions.invite, name="invite"),
    path("g/<slug:slug>/start/", actions.start, name="start"),
    path("g/<slug:slug>/wait/", actions.wait, name="wait"),
    path("g/<slug:slug>/rematch/", actions.play_again, name="rematch"),
    path("g/<slug:slug>/rematch/offer/", actions.rematch_offer, name="rematch_offer"),
]
