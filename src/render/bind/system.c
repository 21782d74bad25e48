/* What the command needs and Lua lacks: signals, folders, and other programs with no shell.

   A signal ends the program from its handler, since a scene may be in a loop that never comes back
   to us. So the child and its unfinished file are globals, as signal handlers are. */
#include "render/bind/raster.h"

#ifdef _WIN32
void raster_open_system(lua_State *L) { (void)L; }
#else

#include "core/base/system.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { LOG_BYTES = 2048, SIGNAL_STATUS = 128 };
static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#define ENDING_COUNT (sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS)

static pthread_t main_thread;
static volatile sig_atomic_t on_terminal;

/* `id` and `draft` change only while signals are held. */
static struct {
  pid_t id;
  int input, output;
  char draft[PATH_MAX];
  char log[LOG_BYTES]; /* the start and the end of what it printed */
  size_t logged;
} child = {.input = -1, .output = -1};

static sigset_t ending_set(void) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < ENDING_COUNT; i++)
    sigaddset(&set, ENDING_SIGNALS[i]);
  return set;
}

static void hold_signals(bool held) {
  const sigset_t set = ending_set();
  pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

static void close_end(int *end) {
  if (*end >= 0)
    close(*end);
  *end = -1;
}

/* Safe in a signal handler. The child has a group of its own, in case it is a wrapper script. */
static void abandon(void) {
  if (child.id > 0) {
    kill(-child.id, SIGKILL);
    while (waitpid(child.id, NULL, 0) < 0 && errno == EINTR) {
    }
  }
  if (child.draft[0])
    unlink(child.draft);
  child.id = 0;
  child.draft[0] = 0;
  close_end(&child.input);
  close_end(&child.output);
}

static void on_signal(int number) {
  if (!pthread_equal(pthread_self(), main_thread)) {
    pthread_kill(main_thread, number);
    return;
  }
  abandon();
  const char *text = number == SIGINT ? "\nanim: interrupted\n" : "\nanim: stopped by a signal\n";
  text += on_terminal ? 0 : 1;
  const ssize_t written = write(STDERR_FILENO, text, strlen(text));
  (void)written;
  _exit(SIGNAL_STATUS + number);
}

static int l_guard(lua_State *L) {
  (void)L;
  /* A closed standard stream would lend its number to the next file. Writing to it still fails. */
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
      break;
  main_thread = pthread_self();
  on_terminal = isatty(STDERR_FILENO);
  struct sigaction action = {.sa_flags = SA_RESTART, .sa_mask = ending_set()};
  action.sa_handler = on_signal;
  for (size_t i = 0; i < ENDING_COUNT; i++) {
    struct sigaction before;
    sigaction(ENDING_SIGNALS[i], NULL, &before);
    if (before.sa_handler != SIG_IGN) /* as under nohup */
      sigaction(ENDING_SIGNALS[i], &action, NULL);
  }
  /* These then show as failed writes. */
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, NULL);
  sigaction(SIGXFSZ, &action, NULL);
  /* An ignored SIGCHLD, which is inherited, would lose the child's status. */
  action.sa_handler = SIG_DFL;
  sigaction(SIGCHLD, &action, NULL);
  (void)atexit(abandon);
  return 0;
}

static int l_hold(lua_State *L) {
  hold_signals(lua_toboolean(L, 1));
  return 0;
}

static int l_on_terminal(lua_State *L) {
  lua_pushboolean(L, isatty(STDERR_FILENO));
  return 1;
}

static int l_seconds(lua_State *L) {
  lua_pushnumber(L, anim_system_seconds());
  return 1;
}

static int l_id(lua_State *L) {
  lua_pushinteger(L, getpid());
  return 1;
}

/* Gives true, or else nil, the cause, and whether that is a missing file. */
static int push_outcome(lua_State *L, int error) {
  if (!error) {
    lua_pushboolean(L, true);
    return 1;
  }
  lua_pushnil(L);
  lua_pushstring(L, strerror(error));
  lua_pushboolean(L, error == ENOENT);
  return 3;
}

static bool is_folder(const char *name) {
  struct stat info;
  return stat(name, &info) == 0 && S_ISDIR(info.st_mode);
}

static int l_is_folder(lua_State *L) {
  lua_pushboolean(L, is_folder(bind_string(L, 1, "is_folder", "name")));
  return 1;
}

static int l_make_folder(lua_State *L) {
  const char *name = bind_string(L, 1, "make_folder", "name");
  const int error = mkdir(name, S_IRWXU | S_IRWXG | S_IRWXO) == 0 ? 0 : errno;
  return push_outcome(L, is_folder(name) ? 0 : error);
}

static int open_pipe(int ends[2]) {
  if (pipe(ends) != 0)
    return errno;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return 0;
}

static int spawn(char *const *words, int input, int output) {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t options;
  int error = posix_spawn_file_actions_init(&files);
  if (error)
    return error;
  error = posix_spawnattr_init(&options);
  if (!error) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&options, &none);
    posix_spawnattr_setflags(&options, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    const int streams[] = {input, output, output};
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO && !error; stream++)
      error = posix_spawn_file_actions_adddup2(&files, streams[stream], stream);
    pid_t id = 0;
    if (!error)
      error = posix_spawnp(&id, words[0], &files, &options, words, environ);
    child.id = error ? 0 : id;
    posix_spawnattr_destroy(&options);
  }
  posix_spawn_file_actions_destroy(&files);
  return error;
}

/* The list of words that is the first argument, in memory that Lua owns. */
static char *const *read_words(lua_State *L, const char *call) {
  bind_table(L, 1, call, "words");
  const int count = (int)lua_rawlen(L, 1);
  if (count == 0)
    bind_error(L, call, "words: expected a program's name");
  const char **words = (const char **)lua_newuserdata(L, ((size_t)count + 1) * sizeof *words);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    words[i] = bind_string(L, -1, call, "word");
    lua_pop(L, 1);
  }
  words[count] = NULL;
  return (char *const *)words;
}

/* become(words, variable, value) runs a program in place of this one, with that variable set. */
static int l_become(lua_State *L) {
  const char *variable = bind_string(L, 2, "become", "variable");
  const char *value = bind_string(L, 3, "become", "value");
  char *const *words = read_words(L, "become");
  if (setenv(variable, value, 1) == 0)
    execvp(words[0], words);
  return push_outcome(L, errno);
}

/* start(words, draft) */
static int l_start(lua_State *L) {
  const char *draft = bind_string(L, 2, "start", "draft");
  char *const *words = read_words(L, "start");
  if (child.id)
    return push_outcome(L, EINVAL);
  if (strlen(draft) >= sizeof child.draft)
    return push_outcome(L, ENAMETOOLONG);

  int input[2] = {-1, -1}, output[2] = {-1, -1};
  hold_signals(true);
  int error = open_pipe(input);
  error = error ? error : open_pipe(output);
  error = error ? error : spawn(words, input[0], output[1]);
  close_end(&input[0]);
  close_end(&output[1]);
  child.input = input[1];
  child.output = output[0];
  child.logged = 0;
  if (error) {
    abandon();
  } else {
    memcpy(child.draft, draft, strlen(draft) + 1);
    fcntl(child.input, F_SETFL, O_NONBLOCK);
  }
  hold_signals(false);
  return push_outcome(L, error);
}

/* Waits for more of what the child prints. Once the log is full, its second half is kept for the
   latest text. */
static void read_log(void) {
  char text[LOG_BYTES / 2];
  const ssize_t count = read(child.output, text, sizeof text);
  if (count > 0) {
    const size_t size = (size_t)count, half = sizeof text;
    if (child.logged + size > LOG_BYTES) {
      const size_t dropped = child.logged + size - LOG_BYTES;
      memmove(child.log + half, child.log + half + dropped, child.logged - half - dropped);
      child.logged -= dropped;
    }
    memcpy(child.log + child.logged, text, size);
    child.logged += size;
  } else if (count == 0 || errno != EINTR) {
    close_end(&child.output);
  }
}

/* Sends an image's bytes, and gives false if the child has stopped reading. It also takes what the
   child prints, or each could wait for the other. */
static int l_feed(lua_State *L) {
  const anim_image image = bind_image(L, 1, "feed", "image");
  const unsigned char *next = image.pixels;
  size_t left = (size_t)image.width * (size_t)image.height * 4;
  while (left > 0 && child.input >= 0) {
    struct pollfd ends[] = {{child.input, POLLOUT, 0}, {child.output, POLLIN, 0}};
    poll(ends, 2, -1);
    if (ends[1].revents)
      read_log();
    const ssize_t count = write(child.input, next, left);
    if (count >= 0) {
      next += count;
      left -= (size_t)count;
    } else if (errno != EAGAIN && errno != EINTR) {
      close_end(&child.input);
    }
  }
  lua_pushboolean(L, left == 0);
  return 1;
}

/* Ends the child's input and waits. Gives its status, or minus its signal, and what it printed. */
static int l_finish(lua_State *L) {
  close_end(&child.input);
  while (child.output >= 0)
    read_log();
  /* It is left unreaped, so that its number is still ours when `abandon` kills its group. */
  siginfo_t info = {0};
  while (waitid(P_PID, (id_t)child.id, &info, WEXITED | WNOWAIT) < 0)
    if (errno != EINTR)
      bind_error(L, "finish", "%s", strerror(errno));
  lua_pushinteger(L, info.si_code == CLD_EXITED ? info.si_status : -info.si_status);
  lua_pushlstring(L, child.log, child.logged);
  return 2;
}

static int l_abandon(lua_State *L) {
  (void)L;
  hold_signals(true);
  abandon();
  hold_signals(false);
  return 0;
}

void raster_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"guard", l_guard},
      {"hold", l_hold},
      {"on_terminal", l_on_terminal},
      {"seconds", l_seconds},
      {"id", l_id},
      {"is_folder", l_is_folder},
      {"make_folder", l_make_folder},
      {"become", l_become},
      {"start", l_start},
      {"feed", l_feed},
      {"finish", l_finish},
      {"abandon", l_abandon},
      {0},
  };
  lua_newtable(L);
  bind_functions(L, functions);
  lua_setfield(L, -2, "system");
}
#endif
