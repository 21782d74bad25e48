#include "core/base/survey.h"

#include "core/base/text.h"
#include <stdbool.h>
#include <string.h>

static inline bool starts(const char *at, const char *end, const char *word) {
  return (size_t)(end - at) >= strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

/* Each of these three gives the last byte of what it passes over, or else that of the text. */

static inline const char *through(const char *at, const char *end, const char *word) {
  for (; at < end; at++)
    if (*at == *word && starts(at, end, word))
      return at + strlen(word) - 1;
  return end - 1;
}

static const char *through_line(const char *at, const char *end) {
  while (at + 1 < end && *at != '\n' && *at != '\r')
    at++;
  return at;
}

static const char *through_string(const char *at, const char *end, bool escapes) {
  for (const char quote = *at++; at < end; at++)
    if (*at == quote)
      return at;
    else if (escapes && *at == '\\' && at + 1 < end)
      at++;
  return end - 1;
}

/* False if what has opened at `at` is past a limit, where the survey stops. */
static inline bool note(anim_survey *survey, size_t depth, size_t count, const char *text,
                        const char *at) {
  if (depth <= ANIM_MAX_NESTING && count <= survey->most)
    return true;
  survey->depth = depth;
  survey->count = count;
  survey->line = anim_text_line(text, (size_t)(at - text));
  for (survey->column = 1; at > text && at[-1] != '\n' && at[-1] != '\r'; at--)
    survey->column++;
  return false;
}

/* JSON has no comments, but its parser allows them. */
void anim_survey_json(const char *text, size_t size, const char *key, anim_survey *survey) {
  size_t depth = 0, count = 0;
  const size_t key_size = strlen(key);
  bool counting = false;
  for (const char *at = text, *end = text + size; at < end; at++) {
    if (*at == '"') {
      const char *first = at + 1;
      at = through_string(at, end, true);
      if (depth == 1)
        counting = (size_t)(at - first) == key_size && memcmp(first, key, key_size) == 0;
    } else if (*at == '[' || *at == '{') {
      count += ++depth == 3 && counting;
      if (!note(survey, depth, count, text, at))
        return;
    } else if (*at == ']' || *at == '}') {
      depth -= depth > 0;
    } else if (*at == '/' && starts(at, end, "//")) {
      at = through_line(at, end);
    } else if (*at == '/' && starts(at, end, "/*")) {
      at = through(at + 2, end, "*/");
    }
  }
}

/* To the ">" of a tag or a declaration, or to the "[" before the declarations in a DOCTYPE. */
static const char *through_tag(const char *at, const char *end) {
  for (; at + 1 < end && *at != '>' && *at != '['; at++)
    if (*at == '"' || *at == '\'')
      at = through_string(at, end - 1, false);
  return at;
}

void anim_survey_xml(const char *text, size_t size, anim_survey *survey) {
  size_t depth = 0, count = 0;
  const char *end = text + size;
  for (const char *at = text; at < end && (at = through(at, end, "<")) + 1 < end; at++) {
    if (at[1] == '/') {
      depth -= depth > 0;
    } else if (at[1] == '?') {
      at = through(at, end, "?>");
    } else if (at[1] == '!') {
      at = starts(at, end, "<!--")        ? through(at + 4, end, "-->")
           : starts(at, end, "<![CDATA[") ? through(at, end, "]]>")
                                          : through_tag(at, end);
    } else if (note(survey, depth + 1, ++count, text, at)) {
      at = through_tag(at, end);
      depth += at[-1] != '/';
    } else {
      return;
    }
  }
}

void anim_survey_tuples(const char *text, size_t size, anim_survey *survey) {
  size_t depth = 0, counts[ANIM_MAX_NESTING + 1] = {0};
  for (const char *at = text, *end = text + size; at < end; at++) {
    if (*at == '(' || *at == '[') {
      if (!note(survey, depth + 1, ++counts[depth], text, at))
        return;
      counts[++depth] = 0;
    } else if (*at == ')' || *at == ']') {
      depth -= depth > 0;
    } else if (*at == '"' || *at == '\'') {
      at = through_string(at, end, false);
    } else if (*at == '#') {
      at = through_line(at, end);
    }
  }
}
