import asyncio
import os

from django.conf import settings
from django.db import connection
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games.core.sockets import Consumer
from games.jobs.queue import task
from games.limits.heavy import DOWNLOADS, Queue, heavy
from games.players.models import Player
from games.tables import routing
from harness.server import wait_for
from xmas import urls
from xmas.server import lifespan

if os.environ.get("PROBE_QUICK_PINGS"):
    lifespan.PING_SECONDS, lifespan.PONG_SECONDS = 0.5, 3


def mark(name):
    (settings.DATA_DIR / name).touch()


def hold(name):
    """Say that `name` has begun, and go on only once the test lets it."""
    mark(f"{name}-began")
    wait_for((settings.DATA_DIR / f"{name}-may-end").exists)


_connections = {}


def _known(database):
    return _connections.setdefault(database, len(_connections))


@csrf_exempt
def echo(request):
    return JsonResponse(
        {
            "address": request.META["REMOTE_ADDR"],
            "scheme": request.scheme,
            "path": request.path,
            "script": request.META["SCRIPT_NAME"],
            "length": len(request.body),
            "connection": _known(connection.cursor().connection),
        }
    )


def slow(request):
    hold("request")
    return HttpResponse("done")


@task("probe.slow", lane="slow")
def slow_job():
    hold("job")
    Player.objects.create(name="Made by the job")


def start_job(request):
    slow_job.schedule("probe")
    return HttpResponse()


def broken(request, token):
    raise ValueError(f"could not use {request.GET['secrets']}")


SHORT_QUEUE = Queue("probe", places=3, seconds=300, per_address=9, per_device=9)


@heavy(SHORT_QUEUE)
def in_a_worker(request):
    if name := request.GET.get("hold"):
        hold(name)
    response = JsonResponse({"process": os.getpid(), "niceness": os.nice(0)})
    response.set_cookie("probe", "heavy")
    return response


@heavy(DOWNLOADS)
def download(request):
    hold("download")
    return HttpResponse()


@heavy(SHORT_QUEUE)
def crash(request):
    os._exit(1)


@heavy(SHORT_QUEUE._replace(name="hasty", seconds=0.01))
def overrun(request):
    hold("overrun")


@heavy(SHORT_QUEUE)
def stream(request, name, megabytes):
    def chunks():
        try:
            yield b"begun"
            hold(name)
            for _ in range(megabytes):
                yield b"x" * 2**20
            if name == "broken":
                os._exit(1)
        finally:
            mark(f"{name}-written")

    return StreamingHttpResponse(chunks())


class Probe(Consumer):
    async def receive(self, text_data=None, bytes_data=None):
        match text_data.split():
            case ["send", times, size]:
                for _ in range(int(times)):
                    await self.send("x" * int(size))
                    await asyncio.sleep(0)
            case ["stall"]:
                await asyncio.sleep(2)
            case ["close"]:
                await self.close(4000)
            case ["loop"]:
                await self.send(type(asyncio.get_running_loop()).__module__)
            case _:
                await self.send(str(len(text_data)))

    async def disconnect(self, code):
        mark(f"{self.scope['url_route']['kwargs']['name']}-disconnected")


routing.urlpatterns.append(path("probe/socket/<name>/", Probe.as_asgi()))
urlpatterns = [
    path("probe/echo/", echo),
    path("probe/slow/", slow),
    path("probe/job/", start_job),
    path("probe/broken/<token>/", broken),
    path("probe/heavy/", in_a_worker),
    path("probe/download/", download),
    path("probe/crash/", crash),
    path("probe/overrun/", overrun),
    path("probe/stream/<name>/<int:megabytes>/", stream),
    *urls.urlpatterns,
]
