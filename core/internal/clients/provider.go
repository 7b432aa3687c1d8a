package clients

// Provider is what findings need to know of a Terraform provider block.
type Provider struct{}
