/* Reading decimal numbers, whatever the locale. */
#ifndef ANIM_CORE_BASE_NUMBER_H
#define ANIM_CORE_BASE_NUMBER_H

/* Reads one number, such as 12, -.5, 3. or 1e-3, from the start of text..end, and gives the first
   byte after it, or NULL if there is none. A number too large for a double reads as infinity. */
const char *anim_number_read(const char *text, const char *end, double *out);

#endif
