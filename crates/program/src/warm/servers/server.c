// Preloaded into a C or C++ program, this stops it before its own constructors and forks a copy
// for each run. server.rs has the protocol.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A program's own functions hide the library's, so this avoids common names such as `read`.
__attribute__((constructor)) static void serve(void) {
    unsetenv("LD_PRELOAD");
    const int control = dup(STDERR_FILENO);
    const int nowhere = openat(AT_FDCWD, "/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    // A copy inherits the limit on CPU time, which is set before any request.
    char request = 0;
    recv(control, &request, 1, MSG_PEEK);

    for (;;) {
        // The copy is made ahead, and waits for the request itself.
        const pid_t child = fork();
        if (child == 0) {
            if (recv(control, &request, 1, 0) == 1) {
                return;
            }
            break;
        }
        int status = 0;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) != child) {
            break;
        }
        const long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
        const long micros = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 256 + WTERMSIG(status);
        char reply[64];
        // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): glibc has no snprintf_s.
        snprintf(reply, sizeof reply, "\n%d %ld %ld\n", code, micros, usage.ru_maxrss);
        if (sendto(control, reply, strlen(reply), 0, NULL, 0) < 0) {
            break;
        }
    }
    _exit(0);
}
