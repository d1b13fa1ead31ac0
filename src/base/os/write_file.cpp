#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view cause) {
    throw Error(fmt::format("{}: cannot write: {}", path.string(), cause));
}

/// Returns `errno`, or 0.
int write_and_close(int descriptor, std::string_view bytes) {
    int error = 0;
    while (!bytes.empty() && error == 0) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) bytes.remove_prefix(written);
        if (written < 0 && errno != EINTR) error = errno;
    }
    return ::close(descriptor) != 0 && error == 0 ? errno : error;
}

std::atomic<int> temporary_files;
std::atomic<int> caught_signal;  ///< Or, for `exit_after_writes`, the complement of a status.

void end_by(int signal) {
    if (signal < 0) ::_exit(~signal);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Holds off the signals of `finish_writes_on_signals` while a temporary file exists.
struct SignalDelay {
    SignalDelay() {
        ++temporary_files;
        if (caught_signal == 0) return;
        release();
        while (true) ::pause();  // The thread that finishes last ends the process.
    }
    SignalDelay(const SignalDelay&) = delete;
    SignalDelay& operator=(const SignalDelay&) = delete;
    ~SignalDelay() { release(); }

    static void release() {
        if (--temporary_files == 0 && caught_signal != 0) end_by(caught_signal);
    }
};

void end_after_writes(int signal) {
    caught_signal = signal;
    if (temporary_files == 0) end_by(signal);
}

/// Only root can keep the owner. Where the group cannot be kept either, the new group gets no more than others had.
void copy_permissions(const struct stat& earlier, int descriptor) {
    const bool same_group = ::fchown(descriptor, earlier.st_uid, earlier.st_gid) == 0 ||
                            ::fchown(descriptor, static_cast<uid_t>(-1), earlier.st_gid) == 0;
    const mode_t group = same_group ? S_IRWXG : (earlier.st_mode & S_IRWXO) << 3U;
    ::fchmod(descriptor, earlier.st_mode & (S_IRWXU | group | S_IRWXO));
}

}  // namespace

void exit_after_writes(int status) {
    end_after_writes(~status);
    while (true) ::pause();
}

void finish_writes_on_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
        if (std::signal(signal, end_after_writes) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, as on a full disk.
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    if (fs::is_other(fs::status(path, error))) {
        // A device or a pipe is written to, never replaced.
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
        const int cause = descriptor < 0 ? errno : write_and_close(descriptor, bytes);
        if (cause != 0) fail_to_write(path, std::strerror(cause));
        return;
    }

    const fs::path target = fs::weakly_canonical(path, error);  // A link stays, and what it names is replaced.
    if (!error && target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    if (error) fail_to_write(path, error.message());

    struct stat earlier {};
    const bool replaces = ::stat(target.c_str(), &earlier) == 0;

    const SignalDelay delay;
    static std::atomic<unsigned> serial;
    fs::path partial;
    int descriptor = -1;
    do {
        partial = target.parent_path() / fmt::format(".tessera-{}-{}.partial", ::getpid(), serial++);
        descriptor = ::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) fail_to_write(path, std::strerror(errno));
    if (replaces) copy_permissions(earlier, descriptor);

    int cause = write_and_close(descriptor, bytes);
    if (cause == 0 && ::rename(partial.c_str(), target.c_str()) != 0) cause = errno;
    if (cause != 0) {
        ::unlink(partial.c_str());
        fail_to_write(path, std::strerror(cause));
    }
}

}  // namespace tessera
