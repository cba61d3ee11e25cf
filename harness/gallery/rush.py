"""Every page and phase of Christmas Rush.

A countdown or a race is over in seconds. So the real pages are sent the frames of a real table
whose clock has been stopped, in place of their socket's.
"""

TV = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False, "is_mobile": False}
STAGING = "from harness.rush_scenes import stage\nresult = stage()"


def scenes(server, phones):
    staged = server.run(STAGING)
    phone = phones(server.url, staged["token"])
    # As at a party: on this computer's own address there would be no QR code.
    screen = phones(server.insecure_url, staged["screen_token"], **TV)
    stranger = phones(server.url)
    tablet = phones(server.url, staged["tablet_token"], viewport={"width": 768, "height": 950})
    pages = {"tablet": tablet, "phone": phone, "screen": screen, "stranger": stranger}
    frames = {}
    for device, page in pages.items():
        page.route_web_socket("**/ws/rush/**", _replay(frames, device))

    for scene in staged["scenes"]:
        page, frames[scene["device"]] = pages[scene["device"]], scene["frame"]
        if "far_frame" in scene:
            frames["far"] = scene["far_frame"]
        page.goto(scene["path"])
        if scene["frame"]:
            page.wait_for_selector("#table[data-phase]")
        if scene["tap"]:
            page.wait_for_timeout(250)  # a card that has just arrived takes no tap
            page.locator(scene["tap"]).first.click()
        if scene["then"]:
            page.wait_for_selector(scene["then"])
        yield scene["name"], page
    for page in pages.values():
        page.context.close()


def _replay(frames, device):
    return lambda socket: socket.send(frames["far" if "seat=1" in socket.url else device])
