#!/bin/sh
# dump-page.sh PAGE: prints the document of the HTML file PAGE once Chromium has run its scripts.
export DBUS_SYSTEM_BUS_ADDRESS=disabled: DBUS_SESSION_BUS_ADDRESS=disabled:
exec timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
  --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$1.profile" --dump-dom "file://$1"
