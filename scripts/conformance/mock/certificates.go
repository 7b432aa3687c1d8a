package mock

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"net"
	"time"
)

// Untrusted is a host whose certificate no authority signed: only a client that skips verification reaches it.
const Untrusted = "untrusted.k8s.test"

// The authority that signs the mock's certificates, and a client's certificate and key, as PEM.
// Keys come from their names, so that a recorded case stays valid. They protect nothing.
var (
	Authority         = encode("CERTIFICATE", sign(authorityName, authorityName))
	ClientCertificate = encode("CERTIFICATE", sign("client", authorityName))
	ClientKey         = encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(keyOf("client"))))
)

const authorityName = "test authority"

func keyOf(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

func describe(name string) *x509.Certificate {
	id := sha256.Sum256(keyOf(name))
	certificate := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: name},
		SubjectKeyId: id[:8],
		NotBefore:    time.Unix(0, 0),
		NotAfter:     time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	switch address := net.ParseIP(name); {
	case name == authorityName:
		certificate.IsCA, certificate.BasicConstraintsValid, certificate.KeyUsage = true, true, x509.KeyUsageCertSign
	case address != nil:
		certificate.IPAddresses = []net.IP{address}
	default:
		certificate.DNSNames = []string{name}
	}
	return certificate
}

func sign(name, issuer string) []byte {
	return must(x509.CreateCertificate(nil, describe(name), describe(issuer), keyOf(name).Public(), keyOf(issuer)))
}

func serverCertificate(name string) *tls.Certificate {
	issuer := authorityName
	if name == Untrusted {
		issuer = name
	}
	return &tls.Certificate{Certificate: [][]byte{sign(name, issuer)}, PrivateKey: keyOf(name)}
}

func encode(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func must(der []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return der
}
