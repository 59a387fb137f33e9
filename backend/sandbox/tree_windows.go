package sandbox

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func probe() Status { return unconfined("For a sandbox, run Ropewalk in WSL 2 with bubblewrap.") }

func (spawn) confine(Command, environment) error { return nil }

func runHelper(string, []string) int { return 1 }

// tree is a job object. Windows ends its processes when the last handle closes, so also when the app dies.
type tree struct{ job windows.Handle }

func startTree(s spawn) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job: job}
	if err := t.start(s); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

func (t *tree) start(s spawn) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	// Suspended, it cannot start a child before it is in the job.
	s.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err := s.cmd.Start(); err != nil {
		return err
	}
	var joined error
	err := s.cmd.Process.WithHandle(func(handle uintptr) {
		if joined = windows.AssignProcessToJobObject(t.job, windows.Handle(handle)); joined != nil {
			return
		}
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(handle); status != 0 {
			joined = windows.NTStatus(status)
		}
	})
	if err = errors.Join(err, joined); err != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
	return err
}

func (t *tree) end() {
	_ = windows.TerminateJobObject(t.job, 1)
	// JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
	var accounts struct {
		times                             [4]int64
		faults, total, active, terminated uint32
	}
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		err := windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
			uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
		if err != nil || accounts.active == 0 {
			return
		}
	}
}

func (t *tree) endLeftovers() { t.end() }
func (t *tree) release()      { _ = windows.CloseHandle(t.job) }

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

func exitCode(state *os.ProcessState) int { return state.ExitCode() }
