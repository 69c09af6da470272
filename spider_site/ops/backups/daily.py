"""One backup a day in the data folder, of which the newest few are kept."""

import logging
import shutil
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from accounts.models import Player
from spider_site.ops.backups import archive

logger = logging.getLogger(__name__)

CHECK_SECONDS = 3600
"""So a backup that failed, or fell due while the site was off, is made within the hour."""
ABANDONED_SECONDS = 12 * 3600
NAMES = "daily-????-??-??.zip"


def run() -> None:
    """Makes today's backup unless it is there. An empty site must not push out the good ones."""
    folder: Path = settings.DATA_DIR / "backups"
    file = folder / f"daily-{timezone.localdate()}.zip"
    if not settings.BACKUPS or file.exists() or not Player.objects.exists():
        return
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for unfinished in folder.glob(f"{archive.UNFINISHED}*"):  # Of a server that was killed.
            if time.time() - unfinished.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(unfinished)
        archive.save(file)
        earlier = sorted(set(folder.glob(NAMES)) - {file}, reverse=True)
        for old in earlier[settings.BACKUPS - 1 :]:
            old.unlink(missing_ok=True)
    except (CommandError, OSError) as error:
        logger.error("The daily backup failed. %s", error)
    else:
        logger.info("Saved the daily backup to %s.", file)
