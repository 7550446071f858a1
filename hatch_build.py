"""Gives the build its dependencies, since no marker can tell musl Linux from other kinds."""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        is_musl = any(tag.startswith("musllinux") for tag in platform_tags())
        extra = [] if is_musl else self.config["except-on-musl"]
        metadata["dependencies"] = [*self.config["dependencies"], *extra]
