#pragma once

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {

// An authority that clients trust, and the daemon's certificate from it.
class TlsTest : public DaemonTest {
 protected:
  TlsTest() { make_certificates("ours"); }

  // Makes the daemon's certificate anew. One of -1 days has expired already.
  void certify(const std::string& names, const std::string& days = "1") const {
    make_certificates("ours", {names, days});
  }

  std::string make_foreign_authority() const {
    make_certificates("foreign");
    return path("foreign/authority.crt");
  }

  Arguments with_tls(Arguments more) const {
    more.insert(more.end(),
                {"--tls-cert", path("ours/chain.pem"), "--tls-key", path("ours/key.pem")});
    return more;
  }

  // A daemon's arguments.
  Arguments serving(Arguments more = {}) const {
    more.push_back(scenario);
    return with_tls(std::move(more));
  }

  std::string authority = path("ours/authority.crt");

 private:
  void make_certificates(const std::string& folder, Arguments more = {}) const {
    more.insert(more.begin(), {"scripts/test_certificates", path(folder)});
    Process script("/usr/bin/env", more);
    ASSERT_TRUE(exits(script, 0));
  }
};

}  // namespace phalanx::harness
