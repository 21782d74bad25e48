/* What the command needs and luv lacks: signals that are handled at once, and exec.

   A signal ends the program from its handler, since a scene may be in a loop that never comes back
   to us. So what the handler cleans up is global. */
#include "render/bind/raster.h"

#ifdef _WIN32
void raster_open_process(lua_State *L) { (void)L; }
#else

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128 };
static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#define ENDING_COUNT (sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS)

static pthread_t main_thread;
static volatile sig_atomic_t on_terminal;

static volatile sig_atomic_t child_id;
static char temp_file[PATH_MAX]; /* changes only while signals are held */

static sigset_t ending_set(void) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < ENDING_COUNT; i++)
    sigaddset(&set, ENDING_SIGNALS[i]);
  return set;
}

/* Safe in a signal handler. The child goes first, or it might make the file again. */
static void clean_up(void) {
  if (child_id > 0) {
    kill(-child_id, SIGKILL);
    while (waitpid(child_id, NULL, 0) < 0 && errno == EINTR) {
    }
  }
  if (temp_file[0])
    unlink(temp_file);
}

static void on_signal(int number) {
  if (!pthread_equal(pthread_self(), main_thread)) {
    pthread_kill(main_thread, number);
    return;
  }
  clean_up();
  const char *text = number == SIGINT ? "\nanim: interrupted\n" : "\nanim: stopped by a signal\n";
  text += on_terminal ? 0 : 1;
  const ssize_t written = write(STDERR_FILENO, text, strlen(text));
  (void)written;
  _exit(SIGNAL_STATUS + number);
}

static int l_catch_signals(lua_State *L) {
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
  (void)atexit(clean_up);
  return 0;
}

static int l_hold(lua_State *L) {
  const sigset_t set = ending_set();
  pthread_sigmask(lua_toboolean(L, 1) ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
  return 0;
}

/* A name that does not fit cannot be a file's. */
static int l_remove_at_exit(lua_State *L) {
  size_t size;
  const char *name = luaL_optlstring(L, 1, "", &size);
  temp_file[0] = 0;
  if (size < sizeof temp_file)
    memcpy(temp_file, name, size + 1);
  return 0;
}

static int l_kill_at_exit(lua_State *L) {
  child_id = (sig_atomic_t)luaL_optinteger(L, 1, 0);
  return 0;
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

/* exec(words, variable, value) runs a program in place of this one, with that variable set. If it
   cannot, it gives the cause, and whether the program is missing. */
static int l_exec(lua_State *L) {
  const char *variable = bind_string(L, 2, "exec", "variable");
  const char *value = bind_string(L, 3, "exec", "value");
  char *const *words = read_words(L, "exec");
  if (setenv(variable, value, 1) == 0)
    execvp(words[0], words);
  const int error = errno;
  lua_pushstring(L, strerror(error));
  lua_pushboolean(L, error == ENOENT);
  return 2;
}

void raster_open_process(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"catch_signals", l_catch_signals}, {"hold", l_hold}, {"remove_at_exit", l_remove_at_exit},
      {"kill_at_exit", l_kill_at_exit},   {"exec", l_exec}, {0}};
  lua_newtable(L);
  bind_functions(L, functions);
  lua_setfield(L, -2, "process");
}
#endif
