package calendar

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:generate sh zones.sh
var (
	//go:embed zones.txt
	zonesAndCountries string
	//go:embed aliases.txt
	aliasNames string
)

// commonZones are suggested first, and are the ones offered in place of an
// offset.
var commonZones = []string{
	"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
	"Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Europe/Lisbon",
	"Europe/Athens", "America/Toronto", "America/Mexico_City", "America/Sao_Paulo",
	"America/Argentina/Buenos_Aires", "America/Santiago", "Africa/Johannesburg",
	"Asia/Kolkata", "Asia/Singapore", "Asia/Manila", "Asia/Shanghai", "Asia/Tokyo",
	"Australia/Perth", "Australia/Sydney", "Pacific/Auckland", "UTC",
	"America/Phoenix", "America/Halifax", "America/Anchorage", "Pacific/Honolulu",
	"America/Bogota", "Europe/Dublin", "Europe/Moscow", "Asia/Jerusalem", "Asia/Dubai",
	"Asia/Karachi", "Asia/Dhaka", "Asia/Jakarta", "Asia/Seoul", "Australia/Adelaide",
	"Australia/Brisbane",
}

// otherCities are large cities, and old spellings, that name no zone themselves.
var otherCities = map[string]string{
	"atlanta": "America/New_York", "boston": "America/New_York", "miami": "America/New_York",
	"nyc": "America/New_York", "philadelphia": "America/New_York", "montreal": "America/Toronto",
	"dallas": "America/Chicago", "houston": "America/Chicago", "seattle": "America/Los_Angeles",
	"san francisco": "America/Los_Angeles", "rio de janeiro": "America/Sao_Paulo",
	"barcelona": "Europe/Madrid", "milan": "Europe/Rome", "munich": "Europe/Berlin",
	"kiev": "Europe/Kyiv", "calcutta": "Asia/Kolkata", "delhi": "Asia/Kolkata",
	"new delhi": "Asia/Kolkata", "mumbai": "Asia/Kolkata", "beijing": "Asia/Shanghai",
	"osaka": "Asia/Tokyo", "saigon": "Asia/Ho_Chi_Minh", "wellington": "Pacific/Auckland",
}

// spokenZones gives the zones that people may mean by each of some everyday names.
var spokenZones = map[string]string{
	"et, est, edt, eastern":           "America/New_York",
	"ct, cdt, central":                "America/Chicago",
	"cst":                             "America/Chicago America/Mexico_City Asia/Shanghai",
	"mdt":                             "America/Denver",
	"mt, mst, mountain":               "America/Denver America/Phoenix",
	"pt, pst, pdt, pacific":           "America/Los_Angeles",
	"akst, akdt, alaska":              "America/Anchorage",
	"hst, hawaii":                     "Pacific/Honolulu",
	"adt":                             "America/Halifax",
	"ast":                             "America/Halifax America/Puerto_Rico Asia/Riyadh",
	"brt, brasilia":                   "America/Sao_Paulo",
	"z":                               "UTC",
	"gmt":                             "Europe/London UTC",
	"bst, uk, gb, united kingdom":     "Europe/London",
	"britain, great britain, british": "Europe/London",
	"england, scotland, wales":        "Europe/London",
	"northern ireland":                "Europe/London",
	"cet, cest, central european":     "Europe/Berlin",
	"eet, eest, eastern european":     "Europe/Athens",
	"holland":                         "Europe/Amsterdam",
	"czechia":                         "Europe/Prague",
	"msk":                             "Europe/Moscow",
	"sast":                            "Africa/Johannesburg",
	"ist":                             "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
	"georgia":                         "America/New_York Asia/Tbilisi",
	"uae":                             "Asia/Dubai",
	"pkt":                             "Asia/Karachi",
	"wib":                             "Asia/Jakarta",
	"sgt":                             "Asia/Singapore",
	"pht":                             "Asia/Manila",
	"hkt":                             "Asia/Hong_Kong",
	"china":                           "Asia/Shanghai",
	"jst":                             "Asia/Tokyo",
	"kst, korea, south korea":         "Asia/Seoul",
	"awst":                            "Australia/Perth",
	"acdt":                            "Australia/Adelaide",
	"acst":                            "Australia/Adelaide Australia/Darwin",
	"aedt":                            "Australia/Sydney",
	"aet, aest":                       "Australia/Sydney Australia/Brisbane",
	"nz, nzt, nzst, nzdt":             "Pacific/Auckland",
	"us, usa":                         "America/New_York America/Chicago America/Denver America/Los_Angeles",
}

type zoneEntry struct{ name, key, country string }

// offeredZones lists every zone that is suggested, the common ones first.
var offeredZones = sync.OnceValue(func() []zoneEntry {
	entries := make([]zoneEntry, len(commonZones))
	entries[slices.Index(commonZones, "UTC")] = zoneEntry{"UTC", "utc", "utc"}
	for line := range strings.Lines(zonesAndCountries) {
		name, country, _ := strings.Cut(line, " ")
		entry := zoneEntry{name, zoneKey(name), zoneKey(country)}
		if i := slices.Index(commonZones, name); i >= 0 {
			entries[i] = entry
		} else {
			entries = append(entries, entry)
		}
	}
	return entries
})

// zonesByKey maps each name that is understood to the zones that it may mean, the likeliest first.
var zonesByKey = sync.OnceValue(func() map[string][]string {
	names := map[string][]string{"etc/utc": {"UTC"}}
	for _, zone := range offeredZones() {
		names[zone.country] = append(names[zone.country], zone.name)
	}
	for spoken, zones := range spokenZones {
		for key := range strings.SplitSeq(spoken, ", ") {
			names[key] = strings.Fields(zones)
		}
	}
	for _, name := range strings.Fields(aliasNames) {
		names[zoneKey(name)] = []string{name}
	}
	for city, name := range otherCities {
		names[city] = []string{name}
	}
	for _, zone := range offeredZones() {
		names[zone.key], names[city(zone.key)] = []string{zone.name}, []string{zone.name}
	}
	return names
})
