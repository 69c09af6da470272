"""Our Daphne around an application that streams as fast as it may. Its argument is the stall."""

import sys

import django

CHUNK, CHUNKS = bytes(range(256)) * 256, 1024
made = ended = 0


async def application(scope, receive, send):
    global made, ended
    await send({"type": "http.response.start", "status": 200, "headers": []})
    if scope["path"] == "/counts":
        await send({"type": "http.response.body", "body": b"[%d, %d]" % (made, ended)})
        return
    for _ in range(CHUNKS):
        made += 1
        await send({"type": "http.response.body", "body": CHUNK, "more_body": True})
    await send({"type": "http.response.body"})
    ended += 1


if __name__ == "__main__":
    django.setup()
    from spider_site.server import daemon, protocols

    protocols.STALL_SECONDS = float(sys.argv[1])
    daemon.Daemon(application, "127.0.0.1", 0, lambda port: print(port, flush=True)).run()
