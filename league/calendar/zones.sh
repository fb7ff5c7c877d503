#!/bin/sh
# Lists the time zones that Go embeds. zones.txt has those in the system's
# zone.tab, which are offered to users; aliases.txt has their older names.
set -eu
export LC_ALL=C
embedded() { unzip -Z1 "$(go env GOROOT)/lib/time/zoneinfo.zip" | sort; }
grep -v '^#' /usr/share/zoneinfo/zone.tab | cut -f3 | sort >zones.txt
embedded | comm -12 - zones.txt | sort -o zones.txt
embedded | comm -23 - zones.txt | grep '[a-z]' | grep -Ev '^(Etc/|Factory|Greenwich|Universal|Zulu)' >aliases.txt
