#!/bin/sh
# Stands in for each system command that ./q7 calls, as seen by an ordinary user.
# MISSING names a package that is not installed, and UNAVAILABLE one that apt does not have.
# CONFLICT makes an installation require a removal. SUITE names the one suite in apt's sources.
name=${0##*/}
case $name in
id) echo 1000 ;;
dpkg-query) shift 3 && for package; do [ "$package" = "${MISSING-}" ] || echo "installed $package"; done ;;
apt-cache) [ "$2" = "${UNAVAILABLE-}" ] || echo "  Candidate: 1.0" ;;
apt-get) [ "$4" != "Codename: ${SUITE-}" ] || echo file:/mirror/debian/ ;;
sudo)
  echo "ran: $name $*"
  [ "$1" != tee ] || cat
  case ${CONFLICT+conflict}:$* in conflict:*--no-remove*) exit 100 ;; esac
  ;;
*) echo "ran: $name $*" ;;
esac
