package api

import "ropewalk/backend/fault"

// ChangesRequest names the last batch that the caller has seen. The first call passes zero values.
type ChangesRequest struct {
	Epoch string `json:"epoch"`
	After int64  `json:"after"`
}

// Changes is a numbered batch that says what to read again. It may be empty after a long quiet.
type Changes struct {
	Epoch  string `json:"epoch"`
	Number int64  `json:"number"`
	// Everything is set on the first call, for another engine's epoch, after falling behind, and when settings or projects change.
	Everything bool `json:"everything"`
	// Projects and Tickets are keys; Logs are the runs whose log has grown.
	Projects []string `json:"projects"`
	Tickets  []string `json:"tickets"`
	Logs     []int64  `json:"logs"`
	// Notices has one entry per new stop that needs the user, when notifications are on.
	Notices []Notice `json:"notices"`
}

// Notice is the text of one native notification.
type Notice struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Body  string `json:"body"`
}

// Memory is one piece of the window's own state. An empty value forgets it.
type Memory struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Live is the work that is running or queued.
type Live struct {
	Tickets int `json:"tickets"`
	// SetupPlans counts those that are being drafted on request.
	SetupPlans int `json:"setup_plans"`
	// Idle says that nothing can move without the user.
	Idle bool `json:"idle"`
	// Trouble is set while the engine cannot save, as on a full disk.
	Trouble *fault.Error `json:"trouble"`
}
