"""Reads a ConfigMap with the official Python client, once for each line of JSON on standard input."""

import importlib
import json
import os
import sys

import certifi
from kubernetes import client
from kubernetes.config import kube_config

# The client takes its default authorities from certifi alone.
authority = os.environ["SSL_CERT_FILE"]
certifi.where = lambda: authority


def connect(job):
    os.environ.clear()
    os.environ.update(variable.split("=", 1) for variable in job["env"])
    os.chdir(job["cwd"])
    # The module reads KUBECONFIG as it is imported.
    importlib.reload(kube_config)
    kube_config.load_kube_config(config_file=job["kubeconfig"] or None, context=job["context"] or None)
    client.CoreV1Api().read_namespaced_config_map("probe", "probe")


for line in sys.stdin:
    # The import takes a second, so each job gets a copy of this process instead of a new one.
    if os.fork() == 0:
        said = ""
        try:
            connect(json.loads(line))
        except Exception as error:
            said = f"{type(error).__name__}: {error}"
        print(json.dumps(said), flush=True)
        os._exit(0)
    os.wait()
