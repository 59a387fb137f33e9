// Preloaded into the unchanged binary by tests and benchmarks, because Wails offers no way into its web view.
//   WEBKIT_INSPECTOR_SERVER  lets WebKitWebDriver control the view.
//   SHIM_SCRIPT              runs before the page. What it posts to messageHandlers.shim is printed as a line.
#include <stdio.h>
#include <stdlib.h>
#include <webkit2/webkit2.h>

// Emptied in place, before Go copies the environment, so that no child loads this too.
__attribute__((constructor)) static void hide_from_children(void) {
  char *preload = getenv("LD_PRELOAD");
  if (preload) *preload = '\0';
}

static gpointer offer_view(WebKitAutomationSession *session, gpointer view) { return view; }

static void accept_session(WebKitWebContext *context, WebKitAutomationSession *session, gpointer view) {
  WebKitApplicationInfo *info = webkit_application_info_new();
  webkit_application_info_set_name(info, "ropewalk");
  webkit_automation_session_set_application_info(session, info);
  webkit_application_info_unref(info);
  g_signal_connect(session, "create-web-view", G_CALLBACK(offer_view), view);
}

static void print_message(WebKitUserContentManager *manager, WebKitJavascriptResult *message, gpointer unused) {
  g_autofree char *text = jsc_value_to_string(webkit_javascript_result_get_js_value(message));
  puts(text);
  fflush(stdout);
}

GtkWidget *webkit_web_view_new_with_user_content_manager(WebKitUserContentManager *manager) {
  const char *script = getenv("SHIM_SCRIPT");
  if (script) {
    g_signal_connect(manager, "script-message-received::shim", G_CALLBACK(print_message), NULL);
    webkit_user_content_manager_register_script_message_handler(manager, "shim");
    webkit_user_content_manager_add_script(manager,
        webkit_user_script_new(script, WEBKIT_USER_CONTENT_INJECT_TOP_FRAME, WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START, NULL, NULL));
  }
  gboolean driven = getenv("WEBKIT_INSPECTOR_SERVER") != NULL;
  GtkWidget *view = g_object_new(WEBKIT_TYPE_WEB_VIEW, "user-content-manager", manager, "is-controlled-by-automation", driven, NULL);
  if (driven) {
    WebKitWebContext *context = webkit_web_context_get_default();
    g_signal_connect(context, "automation-started", G_CALLBACK(accept_session), view);
    webkit_web_context_set_automation_allowed(context, TRUE);
  }
  return view;
}
