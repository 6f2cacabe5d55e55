#pragma once

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {

// A root authority that clients trust, and an intermediate one that signs the daemon's certificate.
class TlsTest : public DaemonTest {
 protected:
  TlsTest() {
    make_certificate("root", {});
    make_certificate("intermediate", {"-CA", path("root"), "-CAkey", path("root.key")});
  }

  // A daemon's arguments, with a certificate for `names`. One of -1 days has expired already.
  Arguments serving(Arguments more = {}, const std::string& names = "IP:127.0.0.1,DNS:localhost",
                    const std::string& days = "1") const {
    run_openssl({"req", "-newkey", "ed25519", "-nodes", "-subj", "/CN=leaf", "-addext",
                 "subjectAltName=" + names, "-keyout", path("leaf.key"), "-out", path("request")});
    run_openssl({"x509", "-req", "-in", path("request"), "-copy_extensions", "copy", "-days", days,
                 "-CA", path("intermediate"), "-CAkey", path("intermediate.key"), "-out",
                 path("leaf")});
    const std::string chain =
        scratch.write("chain", read_file(path("leaf")) + read_file(path("intermediate")));
    more.insert(more.end(), {scenario, "--tls-cert", chain, "--tls-key", path("leaf.key")});
    return more;
  }

  void make_certificate(const std::string& name, Arguments more) const {
    more.insert(more.begin(), {"req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                               "/CN=" + name, "-keyout", path(name + ".key"), "-out", path(name)});
    run_openssl(more);
  }

  std::string authority = path("root");

 private:
  static void run_openssl(Arguments arguments) {
    arguments.insert(arguments.begin(), "openssl");
    Process openssl("/usr/bin/env", arguments);
    ASSERT_TRUE(exits(openssl, 0));
  }
};

}  // namespace phalanx::harness
