package sandbox

import (
	"fmt"
	"net/http"
)

// refusal is one of Discord's errors.
type refusal struct {
	status, code int
	message      string
	// field is what is wrong in an invalid body.
	field string
	// blame, if set, says why only a faulty bot gets this error.
	blame string
}

var (
	errUnauthorized       = &refusal{status: http.StatusUnauthorized, message: "401: Unauthorized"}
	errNoRoute            = &refusal{status: http.StatusNotFound, message: "404: Not Found", blame: "no such route"}
	errUnknownChannel     = &refusal{status: http.StatusNotFound, code: 10003, message: "Unknown Channel"}
	errUnknownGuild       = &refusal{status: http.StatusNotFound, code: 10004, message: "Unknown Guild"}
	errUnknownMember      = &refusal{status: http.StatusNotFound, code: 10007, message: "Unknown Member"}
	errUnknownMessage     = &refusal{status: http.StatusNotFound, code: 10008, message: "Unknown Message"}
	errUnknownWebhook     = &refusal{status: http.StatusNotFound, code: 10015, message: "Unknown Webhook"}
	errUnknownInteraction = &refusal{status: http.StatusNotFound, code: 10062, message: "Unknown interaction"}
	errPinCap             = &refusal{status: http.StatusBadRequest, code: 30003, message: "Maximum number of pins reached"}
	errThreadMemberCap    = &refusal{status: http.StatusBadRequest, code: 30033, message: "Maximum number of thread members reached"}
	errTooLarge           = &refusal{
		status: http.StatusRequestEntityTooLarge, code: 40005, message: "Request entity too large", blame: "an upload is too large",
	}
	errAnswered  = &refusal{status: http.StatusBadRequest, code: 40060, message: "Interaction has already been acknowledged."}
	errUserAgent = &refusal{
		status: http.StatusForbidden, code: 40333, message: "internal network error", blame: "the User-Agent is not DiscordBot (url, version)",
	}
	errMissingAccess = &refusal{status: http.StatusForbidden, code: 50001, message: "Missing Access"}
	errNotAuthor     = &refusal{status: http.StatusForbidden, code: 50005, message: "Cannot edit a message authored by another user",
		blame: "the message is someone else's"}
	errEmptyMessage = &refusal{
		status: http.StatusBadRequest, code: 50006, message: "Cannot send an empty message", blame: "the message is empty",
	}
	errMissingPermissions = &refusal{status: http.StatusForbidden, code: 50013, message: "Missing Permissions"}
	errChannelType        = &refusal{status: http.StatusBadRequest, code: 50024, message: "Cannot execute action on this channel type"}
	errBadWebhookToken    = &refusal{status: http.StatusUnauthorized, code: 50027, message: "Invalid Webhook Token"}
	errArchived           = &refusal{status: http.StatusBadRequest, code: 50083, message: "Thread is archived"}
	errInvalidJSON        = &refusal{
		status: http.StatusBadRequest, code: 50109, message: "The request body contains invalid JSON.", blame: "the body is not JSON",
	}
	errSystemLine = &refusal{
		status: http.StatusForbidden, code: 50021, message: "Cannot execute action on a system message", blame: "the message is a system line",
	}
	errLocked    = &refusal{status: http.StatusForbidden, code: 160005, message: "Thread is locked"}
	errThreadCap = &refusal{status: http.StatusBadRequest, code: 160006, message: "Maximum number of active threads reached"}
)

func invalid(field, format string, args ...any) *refusal {
	return &refusal{
		status: http.StatusBadRequest, code: 50035, message: "Invalid Form Body",
		field: field, blame: field + " " + fmt.Sprintf(format, args...),
	}
}

// because is the same error, laid at the bot's door.
func (r refusal) because(blame string) *refusal {
	r.blame = blame
	return &r
}

func (r *refusal) wire() object {
	wire := object{"code": r.code, "message": r.message}
	if r.field != "" {
		wire["errors"] = object{r.field: object{"_errors": []object{{"code": "INVALID", "message": r.blame}}}}
	}
	return wire
}
