/* A quick look at how deep and how long a text is, so that one that is past a limit is refused
   before its parser has spent time or memory on it. Bad syntax is left for that parser to find. */
#ifndef ANIM_CORE_BASE_SURVEY_H
#define ANIM_CORE_BASE_SURVEY_H

#include <stddef.h>

enum { ANIM_MAX_NESTING = 256 };

/* It stops at the first level past ANIM_MAX_NESTING, or the first item past `most`. */
typedef struct anim_survey {
  size_t most;
  size_t depth, count, line, column; /* where it stopped, from 1; left alone if it did not */
} anim_survey;

/* Counts the objects in the array that is the member `key` of the outermost object. */
void anim_survey_json(const char *text, size_t size, const char *key, anim_survey *survey);

/* Counts elements. */
void anim_survey_xml(const char *text, size_t size, anim_survey *survey);

/* Counts the tuples or lists, as Python writes them, that lie side by side in one. */
void anim_survey_tuples(const char *text, size_t size, anim_survey *survey);

#endif
