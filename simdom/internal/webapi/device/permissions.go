package device

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A permission is the Go side of a PermissionStatus.
type permission struct {
	domapi.Emitter
	name, state string
}

// permissions has a line for each: the name that is asked for, the name that is answered, and the state.
const permissions = `accelerometer sensors granted
	background-fetch background_fetch granted
	background-sync background_sync granted
	camera video_capture prompt
	clipboard-read clipboard_read prompt
	clipboard-write clipboard_write granted
	display-capture display_capture prompt
	geolocation geolocation prompt
	gyroscope sensors granted
	idle-detection idle_detection prompt
	local-fonts local_fonts prompt
	magnetometer sensors granted
	microphone audio_capture prompt
	midi midi prompt
	notifications notifications prompt
	payment-handler payment_handler granted
	periodic-background-sync periodic_background_sync denied
	persistent-storage durable_storage prompt
	push notifications prompt
	screen-wake-lock screen_wake_lock granted
	storage-access storage-access granted
	window-management window-management prompt`

// denied has the origins and permissions for which a prompt was refused.
var denied = js.PerAgent[[]string]()

func deny(r *js.Realm, name string) { *denied.Of(r) = append(*denied.Of(r), env.Origin(r)+" "+name) }

func isDenied(r *js.Realm, name string) bool {
	return slices.Contains(*denied.Of(r), env.Origin(r)+" "+name)
}

func queryPermission(c js.Call) js.Value {
	name := c.Options(0).Text("name", "")
	if name == "push" && !c.Options(0).Bool("userVisibleOnly") {
		panic(c.Exception("NotSupportedError", "Push Permission without userVisibleOnly:true isn't supported yet."))
	}
	for entry := range slices.Chunk(strings.Fields(permissions), 3) {
		if entry[0] != name {
			continue
		}
		p := &permission{name: entry[1], state: entry[2]}
		if isDenied(c.Realm, p.name) {
			p.state = "denied"
		}
		return c.Spawn("PermissionStatus", p)
	}
	panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type PermissionName.", name))
}

func permissionsMembers() js.Members {
	return js.Members{"query": js.Function(func(c js.Call) js.Value { return c.Promised(func() js.Value { return queryPermission(c) }) })}
}

func permissionStatusMembers() js.Members {
	return js.Members{
		"name":  js.Prop(func(p *permission) string { return p.name }),
		"state": js.Prop(func(p *permission) string { return p.state }),
	}
}

var watchCount = js.PerRealm[int]()

func geolocationMembers() js.Members {
	refuse := func(c js.Call) {
		c.Callback(0)
		deny(c.Realm, "geolocation")
		if failed := c.Arg(1); js.IsFunction(failed) {
			c.Post(func() { c.Call(failed, goja.Undefined(), c.Create("GeolocationPositionError", &permission{})) })
		}
	}
	return js.Members{
		"getCurrentPosition": js.Function(func(c js.Call) js.Value {
			refuse(c)
			return nil
		}),
		"clearWatch": js.Returning(nil), // a watch ends with its refusal
		"watchPosition": js.Function(func(c js.Call) js.Value {
			refuse(c)
			*watchCount.Of(c.Realm)++
			return *watchCount.Of(c.Realm)
		}),
	}
}

// A notification is the Go side of a Notification, which is never allowed to show.
type notification struct {
	domapi.Emitter
	title   string
	options js.Options
}

func notificationBinding() js.Binding {
	ms := js.Members{"title": js.Prop(func(n *notification) string { return n.title }), "close": js.Returning(nil)}
	for name, initial := range map[string]js.Value{
		"body": "", "tag": "", "icon": "", "badge": "", "image": "", "lang": "", "dir": "auto",
		"data": goja.Null(), "silent": goja.Null(), "renotify": false, "requireInteraction": false,
	} {
		ms[name] = js.Prop(func(n *notification) js.Value {
			if given := n.options.Field(name); given != nil {
				return js.ConvertLike(initial, given)
			}
			return initial
		})
	}
	return js.Binding{
		Members: ms,
		Construct: func(c js.Call) any {
			n := &notification{title: c.Text(0), options: c.Options(1)}
			c.Post(func() { n.Emit("Event", "error") })
			return n
		},
		Statics: js.Members{
			"maxActions": js.Fixed(2),
			"permission": {Getter: func(r *js.Realm, _ *js.Instance) js.Value { return notificationPermission(r) }},
			"requestPermission": js.Function(func(c js.Call) js.Value {
				callback := c.Arg(0)
				return c.Later(func() js.Value {
					deny(c.Realm, "notifications")
					if js.IsFunction(callback) {
						c.Call(callback, goja.Undefined(), c.ToValue("denied"))
					}
					return "denied"
				})
			}),
		},
	}
}

func notificationPermission(r *js.Realm) string {
	if isDenied(r, "notifications") {
		return "denied"
	}
	return "default"
}
