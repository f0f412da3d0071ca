"""`box3mob preview`: scenes are played on the mock engine, recorded, and written into one page with the viewer."""

from box3mob.replay.previewing import Preview, preview

__all__ = ["Preview", "preview"]
