package sandbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the sandbox knows by name.
const (
	Administrator          Permissions = 1 << 3
	ManageServer           Permissions = 1 << 5
	ViewChannel            Permissions = 1 << 10
	SendMessages           Permissions = 1 << 11
	EmbedLinks             Permissions = 1 << 14
	AttachFiles            Permissions = 1 << 15
	ReadMessageHistory     Permissions = 1 << 16
	MentionEveryone        Permissions = 1 << 17
	UseApplicationCommands Permissions = 1 << 31
	ManageEvents           Permissions = 1 << 33
	ManageThreads          Permissions = 1 << 34
	CreatePrivateThreads   Permissions = 1 << 36
	SendMessagesInThreads  Permissions = 1 << 38
	PinMessages            Permissions = 1 << 51

	allPermissions      Permissions = 1<<53 - 1
	everyonePermissions             = ViewChannel | SendMessages | SendMessagesInThreads | ReadMessageHistory | UseApplicationCommands
	botPermissions                  = everyonePermissions | EmbedLinks | AttachFiles | CreatePrivateThreads | PinMessages
)

var permissionsByName = map[string]Permissions{
	"administrator": Administrator, "manageserver": ManageServer, "viewchannel": ViewChannel,
	"sendmessages": SendMessages, "embedlinks": EmbedLinks, "attachfiles": AttachFiles,
	"readmessagehistory": ReadMessageHistory, "mentioneveryone": MentionEveryone,
	"useapplicationcommands": UseApplicationCommands, "manageevents": ManageEvents, "managethreads": ManageThreads,
	"createprivatethreads": CreatePrivateThreads, "sendmessagesinthreads": SendMessagesInThreads, "pinmessages": PinMessages,
}

// ParsePermissions reads names such as "Send Messages, embed-links".
func ParsePermissions(names string) (Permissions, error) {
	var permissions Permissions
	for name := range strings.SplitSeq(names, ",") {
		bit, known := permissionsByName[strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))]
		if !known {
			return 0, fmt.Errorf("there is no permission called %q", strings.TrimSpace(name))
		}
		permissions |= bit
	}
	return permissions, nil
}

func (p Permissions) has(wanted Permissions) bool { return p&wanted == wanted }

func (p Permissions) wire() string { return strconv.FormatUint(uint64(p), 10) }

// overwrite is a channel's exception for one role or member.
type overwrite struct{ allow, deny Permissions }

func (o overwrite) apply(p Permissions) Permissions { return p&^o.deny | o.allow }

// Allow grants permissions in this channel and its threads to the role or
// member with this id.
func (c *Channel) Allow(id string, permissions Permissions) {
	defer c.box.write()()
	old := c.root().overwrites[id]
	c.root().overwrites[id] = overwrite{allow: old.allow | permissions, deny: old.deny &^ permissions}
}

// Deny takes permissions in this channel and its threads from the role or
// member with this id, such as [BotID].
func (c *Channel) Deny(id string, permissions Permissions) {
	defer c.box.write()()
	old := c.root().overwrites[id]
	c.root().overwrites[id] = overwrite{allow: old.allow &^ permissions, deny: old.deny | permissions}
}

// permissions follows Discord's order: roles, then the channel's overwrites for
// @everyone, for the member's roles and for the member.
func (c *Channel) permissions(m *Member) Permissions {
	if m.Guild != c.Guild || m.gone {
		return 0
	}
	overwrites := c.root().overwrites
	granted, forRoles := c.Guild.Everyone.permissions, overwrite{}
	for _, role := range m.roles {
		granted |= role.permissions
		forRoles.allow |= overwrites[role.ID].allow
		forRoles.deny |= overwrites[role.ID].deny
	}
	if granted.has(Administrator) || m == c.Guild.owner {
		return allPermissions
	}
	granted = overwrites[m.ID].apply(forRoles.apply(overwrites[c.Guild.ID].apply(granted)))
	if !granted.has(ViewChannel) {
		return 0
	}
	return granted
}

// VisibleTo reports whether a member can open the channel or thread.
func (c *Channel) VisibleTo(m *Member) bool {
	defer c.box.read()()
	return c.visibleTo(m)
}

func (c *Channel) visibleTo(m *Member) bool {
	granted := c.permissions(m)
	if c.deleted || !granted.has(ViewChannel) {
		return false
	}
	return c.Parent == nil || granted.has(ManageThreads) || slices.Contains(c.members, m)
}

func (c *Channel) sendPermission() Permissions {
	if c.Parent != nil {
		return SendMessagesInThreads
	}
	return SendMessages
}
