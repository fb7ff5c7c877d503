package sandbox

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// Fault spoils REST requests. With neither Status nor Hang, the connection is
// dropped without an answer.
type Fault struct {
	// Route and ChannelID narrow which requests it hits; empty means any.
	Route     Route
	ChannelID string
	// Times is how many it hits: 0 means one, and -1 all until [Sandbox.ClearFaults].
	Times int
	// Spare is how many it lets through first.
	Spare int
	// After lets the request take effect before its answer is spoilt.
	After bool

	// Status is the answer, with Code as Discord's error code. Without a Code,
	// the body is a proxy's page and not JSON, except for a 429.
	Status, Code int
	// RetryAfter, a second if 0, Global and Shared describe a 429. A shared limit
	// is the channel's own, which others use up too.
	RetryAfter     time.Duration
	Global, Shared bool
	// Hang withholds the answer until the bot gives up.
	Hang bool
}

// Inject queues a fault. A request meets the oldest that matches it.
func (s *Sandbox) Inject(fault Fault) {
	defer s.write()()
	s.faults = append(s.faults, &fault)
}

// ClearFaults drops the REST faults and the disruptions that are still to come.
func (s *Sandbox) ClearFaults() {
	defer s.write()()
	s.faults, s.repeats, s.gateway.upcoming = nil, 0, nil
}

// RepeatEvents delivers each of the next count interactions twice.
func (s *Sandbox) RepeatEvents(count int) {
	defer s.write()()
	s.repeats = count
}

// RevokeToken makes [Token] a bad one from now on, and closes the gateway as
// Discord does when a token is reset.
func (s *Sandbox) RevokeToken() {
	unlock := s.write()
	s.tokenRevoked = true
	unlock()
	s.Disrupt(CloseCode(closeBadToken))
}

func (s *Sandbox) takeFault(c *call) *Fault {
	for i, fault := range s.faults {
		if fault.Route != "" && fault.Route != c.route || fault.ChannelID != "" && fault.ChannelID != c.PathValue("channel_id") {
			continue
		}
		if fault.Spare > 0 {
			fault.Spare--
			return nil
		}
		if fault.Times > 1 {
			fault.Times--
		} else if fault.Times >= 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
		}
		if c.interaction != nil {
			c.interaction.disturbed = true
		}
		s.count(fault.Status, fault.Shared)
		return fault
	}
	return nil
}

func spoil(w http.ResponseWriter, c *call, fault *Fault) {
	switch {
	case fault.Hang:
		<-c.Context().Done()
		panic(http.ErrAbortHandler)
	case fault.Status == 0:
		panic(http.ErrAbortHandler)
	case fault.Status == http.StatusTooManyRequests:
		scope := scopeUser
		if fault.Global {
			scope = scopeGlobal
		} else if fault.Shared {
			scope = scopeShared
		}
		respond(w, fault.Status, tooMany(w.Header(), cmp.Or(fault.RetryAfter, time.Second), scope, fault.Code))
	case fault.Code != 0:
		respond(w, fault.Status, object{"code": fault.Code, "message": http.StatusText(fault.Status)})
	default:
		http.Error(w, "<html>"+http.StatusText(fault.Status)+"</html>", fault.Status)
	}
}

// Disruption is something that goes wrong with a gateway connection.
type Disruption int

// The disruptions, besides [CloseCode].
const (
	DropSocket     Disruption = iota + 1 // cut without a close frame
	Reconnect                            // op 7
	InvalidSession                       // op 9; the session cannot be resumed
	StrayAck                             // op 11 that nobody asked for
	AskHeartbeat                         // op 1
	Silence                              // the socket stays open and nothing more comes
)

// CloseCode closes the socket with one of Discord's codes, such as 4000. The
// session is lost with any code that does not allow resuming.
func CloseCode(code int) Disruption { return Disruption(code) }

// Disrupt hits every open gateway connection now.
func (s *Sandbox) Disrupt(disruption Disruption) {
	defer s.write()()
	for socket := range s.gateway.sockets {
		s.disrupt(socket, disruption)
	}
}

// DisruptNext hits the coming connections, one each, with the frame after hello.
func (s *Sandbox) DisruptNext(disruptions ...Disruption) {
	defer s.write()()
	s.gateway.upcoming = append(s.gateway.upcoming, disruptions...)
}

func (s *Sandbox) disrupt(k *socket, disruption Disruption) {
	switch disruption {
	case StrayAck:
		k.send(opAck, nil)
	case AskHeartbeat:
		k.send(opHeartbeat, nil)
	case DropSocket:
		k.conn.Close()
		k.mute()
	case Silence:
		k.mute()
	case Reconnect:
		k.send(opReconnect, nil)
		k.mute()
	case InvalidSession:
		s.gateway.forget(k.session)
		k.send(opInvalidSession, false)
		k.session = nil // the bot may identify again on this connection
	default:
		s.closeSocket(k, int(disruption))
	}
}
