package ticket

import (
	"strings"
	"time"
)

// Seat is an agent, a model and an effort level. Empty fields leave the choice to the agent.
type Seat struct {
	Agent  string `json:"agent"`
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
	// Variant is a routing suffix for the model, such as ":nitro".
	Variant string `json:"variant,omitempty"`
}

func (s Seat) String() string {
	return strings.Join(strings.Fields(s.Agent+" "+s.Model+s.Variant+" "+s.Effort), " · ")
}

// AgentCommand is how the user starts an agent: one of their own, or a known one in another way.
type AgentCommand struct {
	Command []string          `json:"command,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	// State lists the folders that the agent may write, such as its sign-in. Each is absolute or starts with ~/.
	State []string `json:"state,omitempty"`
}

// HookPolicy says what the final commit does about the repository's git hooks.
type HookPolicy string

// The hook policies.
const (
	HooksValidate HookPolicy = "validate"
	HooksRun      HookPolicy = "run"
	HooksIgnore   HookPolicy = "ignore"
)

// Settings are the resolved settings that a ticket freezes when it starts. The JSON names are the settings' keys.
type Settings struct {
	Implementer       Seat          `json:"implementer"`
	Gates             []Gate        `json:"gates"`
	AutoMerge         bool          `json:"auto_merge"`
	BeadAttempts      int           `json:"bead_attempts"`
	ParallelBeads     int           `json:"parallel_beads"`
	TestFixRounds     int           `json:"test_fix_rounds"`
	OutputRetries     int           `json:"structured_output_retries"`
	MaxSteps          int           `json:"max_steps"`
	IterationTimeout  time.Duration `json:"iteration_timeout"`
	SetupTimeout      time.Duration `json:"setup_timeout"`
	CheckTimeout      time.Duration `json:"check_timeout"`
	StallTimeout      time.Duration `json:"stall_timeout"`
	ProviderRetries   int           `json:"provider_retry_limit"`
	ProviderGrace     time.Duration `json:"provider_grace"`
	GitHooks          HookPolicy    `json:"git_hooks"`
	SignOff           bool          `json:"sign_off"`
	TicketCostCeiling float64       `json:"ticket_cost_ceiling"`
	TicketTokenLimit  int64         `json:"ticket_token_ceiling"`

	Permissions     Permissions   `json:"permissions"`
	Fallback        []Seat        `json:"fallback"`
	Reviewer        Seat          `json:"reviewer"`
	Interviewer     Seat          `json:"interviewer"`
	Council         []Seat        `json:"council"`
	Quorum          int           `json:"quorum"`
	CouncilGrace    time.Duration `json:"council_grace"`
	ResponseTimeout time.Duration `json:"response_timeout"`
	MaxQuestions    int           `json:"max_questions"`
	FollowUpPercent int           `json:"follow_up_percent"`
	InterviewPasses int           `json:"interview_passes"`
	SpecPasses      int           `json:"spec_passes"`
	BlueprintPasses int           `json:"blueprint_passes"`
	ManualQA        bool          `json:"manual_qa"`
	ReviewRounds    int           `json:"review_rounds"`
	FollowUpRounds  int           `json:"follow_up_rounds"`
	RequalifyLimit  int           `json:"requalify_limit"`
	Review          ReviewPolicy  `json:"review"`
}

// ReviewPolicy says whether a bug or a chore is reviewed. A feature always is.
type ReviewPolicy string

// The review policies. Auto reviews at every depth but Quick.
const (
	ReviewAuto ReviewPolicy = "auto"
	ReviewOn   ReviewPolicy = "on"
	ReviewOff  ReviewPolicy = "off"
)

// Usage is what runs consumed.
type Usage struct {
	// Tokens counts uncached input and all output.
	Tokens       int64   `json:"tokens"`
	CachedTokens int64   `json:"cached_tokens"`
	CostUSD      float64 `json:"cost_usd"`
	// Subscription says that a subscription paid for some of it. That part has no cost.
	Subscription bool `json:"subscription,omitempty"`
}

// Plus returns the sum of both.
func (u Usage) Plus(more Usage) Usage {
	return Usage{u.Tokens + more.Tokens, u.CachedTokens + more.CachedTokens, u.CostUSD + more.CostUSD, u.Subscription || more.Subscription}
}
