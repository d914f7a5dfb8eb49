package ladle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;

/** What a command printed and how it ended, with assertions that show all of it when they fail. */
public record Result(int exitCode, String out, String err) {
  public String all() {
    return out + err;
  }

  public JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }

  public Result succeeds() {
    return exits(0);
  }

  /** The work failed. */
  public Result fails() {
    return exits(1);
  }

  /** The request was wrong. */
  public Result isRefused() {
    return exits(2);
  }

  public Result exits(int expected) {
    assertThat(exitCode).as("exit code, after:%n%s", all()).isEqualTo(expected);
    assertThat(all()).doesNotContain("Ladle itself failed", "\tat ladle.");
    return this;
  }

  /** Standard output or standard error holds each of the texts. */
  public Result says(String... texts) {
    assertThat(all()).contains(texts);
    return this;
  }

  public Result doesNotSay(String... texts) {
    assertThat(all()).doesNotContain(texts);
    return this;
  }

  /** It succeeded, and its standard output is exactly these lines. */
  public Result prints(String... lines) {
    assertThat(succeeds().out().lines()).containsExactly(lines);
    return this;
  }

  public Result failedAt(String step) {
    return fails().says("failed in step " + step);
  }
}
