package ladle.model;

import java.lang.annotation.Documented;

/** Public only to cross Ladle's own packages: a later release may change or remove it. */
@Documented
public @interface Internal {}
