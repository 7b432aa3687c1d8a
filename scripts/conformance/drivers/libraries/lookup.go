package main

import (
	"context"
	"errors"
	"strings"

	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/config"
	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/repository"
	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/yamlprocessor"
)

// lookup returns the text of the template that clusterctl reads, or nothing when it would download one.
func lookup(args []string) (string, error) {
	ctx := context.Background()
	name, version, _ := strings.Cut(args[0], ":")
	settings, err := config.New(ctx, "")
	if err != nil {
		return "", err
	}
	provider, err := settings.Providers().Get(name, "InfrastructureProvider")
	if err != nil {
		return "", err
	}
	reader := &templateReader{SimpleProcessor: yamlprocessor.NewSimpleProcessor()}
	options := []repository.Option{repository.InjectYamlProcessor(reader)}
	if strings.HasPrefix(provider.URL(), "https://") {
		options = append(options, repository.InjectRepository(noDownloads{}))
	}
	client, err := repository.New(ctx, provider, settings, options...)
	if err != nil {
		return "", err
	}
	if version == "" {
		version = client.DefaultVersion()
	}
	if _, err := client.Templates(version).Get(ctx, args[1], "default", true); err != nil && !errors.Is(err, errDownload) {
		return "", err
	}
	return reader.template, nil
}

// templateReader keeps the template that clusterctl hands to it.
type templateReader struct {
	*yamlprocessor.SimpleProcessor
	template string
}

func (r *templateReader) GetVariables(template []byte) ([]string, error) {
	r.template = string(template)
	return nil, nil
}

var errDownload = errors.New("the template would be downloaded")

type noDownloads struct{ repository.Repository }

func (noDownloads) DefaultVersion() string { return "latest" }

func (noDownloads) GetFile(context.Context, string, string) ([]byte, error) { return nil, errDownload }
