"""Voilà's settings under `grodby`, `grodby app` and Binder."""

settings = get_config().VoilaConfiguration  # type: ignore[name-defined]  # noqa: F821
# Voilà serves these files to anyone, with no token.
settings.file_allowlist = []
# Reading `xsrf_token` sets the cookie that a closing page needs to shut its kernel down.
settings.prelaunch_hook = lambda request, notebook, cwd: request.xsrf_token and notebook
# The cell runs once the page listens. Otherwise a slow device may give up on the table just as it arrives.
settings.progressive_rendering = True
