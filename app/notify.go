package app

import (
	"crypto/rand"
	"log/slog"
	goruntime "runtime"
	"strings"
	"sync"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"ropewalk/backend/api"
)

// raiseNotifications shows one native notification per notice. A click on it opens the ticket.
func (w *Window) raiseNotifications() {
	// Not before the first notice, since macOS asks the user for permission.
	prepare := sync.OnceValue(func() error {
		if err := runtime.InitializeNotifications(w.wails()); err != nil {
			return err
		}
		runtime.OnNotificationResponse(w.wails(), w.openNotified)
		_, err := runtime.RequestNotificationAuthorization(w.wails())
		return err
	})
	w.session.FollowNotices(func(notice api.Notice) {
		err := prepare()
		if err == nil {
			err = runtime.SendNotification(w.wails(), notification(notice, goruntime.GOOS))
		}
		if err != nil {
			slog.Warn("a notification could not be shown", "ticket", notice.Key, "error", err)
		}
	})
}

func (w *Window) openNotified(result runtime.NotificationResult) {
	if key, ok := result.Response.UserInfo["key"].(string); ok && result.Response.ActionIdentifier == "DEFAULT_ACTION" {
		w.raise()
		w.emit("open-ticket", key)
	}
}

// notification keeps a notice's words from being read as markup, which Wails leaves to its caller.
func notification(notice api.Notice, system string) runtime.NotificationOptions {
	switch system {
	case "linux":
		notice.Body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(notice.Body)
	case "windows":
		inCDATA := strings.NewReplacer("]]>", "]]]]><![CDATA[>")
		notice.Title, notice.Body = inCDATA.Replace(notice.Title), inCDATA.Replace(notice.Body)
	}
	return runtime.NotificationOptions{ID: rand.Text(), Title: notice.Title, Body: notice.Body, Data: map[string]any{"key": notice.Key}}
}
