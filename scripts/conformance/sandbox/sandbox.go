// Package sandbox gives a process a machine of its own: a network with only loopback, and a root
// folder in memory that holds nothing but the programs under test and one scenario's files.
package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// Isolate makes a command start in new namespaces. Whatever it starts ends with it.
func Isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   unix.SIGKILL,
	}
}

// Own is the folder of the run's programs and certificates. Clear leaves it alone.
const Own = "/conformance"

// systemPaths is what a dynamically linked program needs. No folder of programs is among them.
var systemPaths = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/dev/null", "/dev/urandom"}

var kept = []string{Own, "/bin", "/lib", "/lib64", "/usr", "/dev", "/proc"}

// Machine is the proof that this process has left the real root folder.
type Machine struct{ entered bool }

// Enter moves a process started by Isolate into an empty root, mounted over the given folder.
// Each key of mounts becomes a read-only view of its value.
func Enter(root string, mounts map[string]string) (*Machine, error) {
	if os.Getpid() != 1 {
		return nil, errors.New("this process was not started in namespaces of its own")
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return nil, fmt.Errorf("making mounts private: %w", err)
	}
	if err := unix.Mount("tmpfs", root, "tmpfs", 0, ""); err != nil {
		return nil, fmt.Errorf("mounting the root: %w", err)
	}
	for _, path := range systemPaths {
		if _, err := os.Stat(path); err == nil {
			mounts[path] = path
		}
	}
	for target, source := range mounts {
		if err := bind(source, filepath.Join(root, target)); err != nil {
			return nil, fmt.Errorf("mounting %s: %w", source, err)
		}
	}
	if err := mountProc(filepath.Join(root, "proc")); err != nil {
		return nil, fmt.Errorf("mounting /proc: %w", err)
	}
	if err := unix.Chroot(root); err != nil {
		return nil, fmt.Errorf("changing the root: %w", err)
	}
	return &Machine{entered: true}, errors.Join(os.Chdir("/"), raiseLoopback())
}

// mountProc is for Terraform, which finds its own program there.
func mountProc(target string) error {
	if err := os.Mkdir(target, 0o700); err != nil {
		return err
	}
	return unix.Mount("proc", target, "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC|unix.MS_RDONLY, "")
}

func bind(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(target, 0o700)
	} else {
		err = Write(target, "")
	}
	if err != nil {
		return err
	}
	if err := unix.Mount(source, target, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return err
	}
	return unix.MountSetattr(unix.AT_FDCWD, target, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	request, err := unix.NewIfreq("lo")
	if err == nil {
		request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
		err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
	}
	return errors.Join(err, unix.Close(socket))
}

// Keeps reports whether a folder at the top belongs to the sandbox, and not to the scenario.
func (*Machine) Keeps(folder string) bool { return slices.Contains(kept, folder) }

// Clear removes every file of the last scenario.
func (m *Machine) Clear() error {
	if !m.entered {
		return errors.New("the root folder is the real one")
	}
	entries, err := os.ReadDir("/")
	for _, entry := range entries {
		if path := "/" + entry.Name(); !m.Keeps(path) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return errors.Join(err, os.Mkdir("/tmp", 0o700),
		Write("/etc/hosts", "127.0.0.1 localhost\n"), Write("/etc/resolv.conf", "nameserver 127.0.0.1\n"))
}

// Write makes a file, and the folders above it.
func Write(path, data string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(data), 0o600)
}
