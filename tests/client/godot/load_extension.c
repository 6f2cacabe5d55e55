/* Stands in for Godot, of which Debian has no Windows build: it loads the extension with its
 * library, and calls its entry point as an engine that has every function and as one with none. */
#include <stddef.h>
#include <stdio.h>

typedef void (*function)(void);

unsigned char phalanx_godot_init(function (*find)(const char*), void* library, void* callbacks);

static void do_nothing(void) {}

static function find_all(const char* name) { return name[0] != '\0' ? do_nothing : NULL; }

static function find_none(const char* name) { return name[0] == '\0' ? do_nothing : NULL; }

int main(void) {
  void* callbacks[4] = {NULL};
  if (phalanx_godot_init(find_none, NULL, callbacks)) return 1;
  if (!phalanx_godot_init(find_all, NULL, callbacks)) return 1;
  puts("the extension loads");
  return 0;
}
