package clients

import (
	"net/url"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/model"
)

// userInAddress returns the user of https://NAME:PASSWORD@HOST, masked, since the name may itself be the secret.
func userInAddress(server string) (name string, found bool) {
	address, err := url.Parse(kubeconfig.SafeURL(server))
	if err != nil || address.User == nil {
		return "", false
	}
	return address.User.Username(), true
}

// preferUserInAddress tells the credentials anew: net/http fills the Authorization header from the address,
// even without TLS, and client-go leaves a full header alone. A plugin still runs, for the sake of a certificate.
func (o *Outcome) preferUserInAddress(name string) {
	chosen := o.Credentials
	o.Credentials, o.Token = nil, model.Value{}
	o.use(model.CredentialBasic, name, o.Server.Origin)
	for _, credential := range chosen {
		switch kind, detail, origin := credential.Kind, credential.Detail, credential.Origin; {
		case !credential.Used:
			o.skip(kind, detail, origin, credential.Reason)
		case kind == model.CredentialCertificate:
			o.use(kind, detail, origin)
		case kind == model.CredentialExec:
			o.use(kind, detail, origin)
			o.step(model.TopicIdentity, origin, "Only a certificate from the plugin is sent: the password in the server's address beats its token.")
		default:
			o.skip(kind, detail, origin, "the password in the server's address beats it")
		}
	}
}
