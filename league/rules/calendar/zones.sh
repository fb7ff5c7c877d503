#!/bin/sh
# Lists the time zones that Go embeds. zones.txt has those in the system's zone.tab, which are
# offered to users, each with its country; aliases.txt has their older names.
set -eu
export LC_ALL=C
embedded() { unzip -Z1 "$(go env GOROOT)/lib/time/zoneinfo.zip" | sort; }
embedded | awk -F '\t' '
	/^#/ { next }
	FILENAME ~ /iso3166/ { country[$1] = $2; next }
	FILENAME ~ /zone.tab/ { home[$3] = country[$1]; next }
	$1 in home { print $1, home[$1] >"zones.txt"; next }
	/[a-z]/ && !/^(Etc\/|Factory|Greenwich|Universal|Zulu)/ { print >"aliases.txt" }
' /usr/share/zoneinfo/iso3166.tab /usr/share/zoneinfo/zone.tab -
