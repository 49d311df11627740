import { CI_FILE, COMPOSE_FILE, DOCKERFILE } from '../../formats/code/manifests';

/** A topic that set-up knows, and the signs that a project uses it. */
export interface KnownTopic {
  id: string;
  label: string;
  group: string;
  files?: RegExp;
  packages?: RegExp;
  images?: RegExp;
  /** A topic that nobody uses this one without. */
  implies?: string;
}

/** What is offered when nothing is known of the user or their project. */
export const EVERYONES_TOPIC = 'git';

const DOMAINS: Record<string, Omit<KnownTopic, 'group'>[]> = {
  Languages: [
    { id: 'javascript', label: 'JavaScript', files: /\/package\.json$|\.[cm]?jsx?$/ },
    {
      id: 'typescript',
      label: 'TypeScript',
      files: /\/tsconfig[^/]*\.json$|\.[cm]?tsx?$/,
      packages: /^typescript$/,
      implies: 'javascript',
    },
    {
      id: 'python',
      label: 'Python',
      files: /\/(pyproject\.toml|Pipfile(\.lock)?|(poetry|uv)\.lock|requirements[^/]*\.txt)$|\.py$/,
      images: /^python$/,
    },
    { id: 'shell', label: 'Shell', files: /\.(ba|z)?sh$/ },
    { id: 'go', label: 'Go', files: /\/go\.(mod|sum)$|\.go$/, images: /^golang$/ },
    { id: 'rust', label: 'Rust', files: /\/Cargo\.(toml|lock)$|\.rs$/, images: /^rust$/ },
    { id: 'java', label: 'Java', files: /\/(pom\.xml|build\.gradle)$|\.java$/ },
    { id: 'kotlin', label: 'Kotlin', files: /\.kt$/ },
    { id: 'csharp', label: 'C#', files: /\.cs(proj)?$/ },
    { id: 'cpp', label: 'C and C++', files: /\/CMakeLists\.txt$|\.(c|cc|cpp)$/ },
    { id: 'ruby', label: 'Ruby', files: /\/Gemfile(\.lock)?$|\.rb$/, images: /^ruby$/ },
    { id: 'php', label: 'PHP', files: /\/composer\.(json|lock)$|\.php$/, images: /^php$/ },
    { id: 'swift', label: 'Swift', files: /\.swift$/ },
  ],
  Frontend: [
    { id: 'html_css', label: 'HTML and CSS', files: /\.(html|s?css)$/ },
    { id: 'react', label: 'React', packages: /^react$/ },
    { id: 'next_js', label: 'Next.js', packages: /^next$/, implies: 'react' },
    { id: 'vue', label: 'Vue', packages: /^(vue|nuxt)$/ },
    { id: 'angular', label: 'Angular', packages: /^@angular\/core$/ },
    { id: 'svelte', label: 'Svelte', packages: /^svelte$/ },
    { id: 'tailwind', label: 'Tailwind', packages: /^tailwindcss$/ },
  ],
  Backend: [
    {
      id: 'node_js',
      label: 'Node.js',
      files: /\/\.(nvmrc|node-version)$/,
      packages: /^(@types\/node|fastify|koa)$/,
      images: /^node$/,
    },
    { id: 'express', label: 'Express', packages: /^express$/, implies: 'node_js' },
    { id: 'nestjs', label: 'NestJS', packages: /^@nestjs\/core$/, implies: 'node_js' },
    { id: 'django', label: 'Django', packages: /^django$/ },
    { id: 'fastapi', label: 'FastAPI', packages: /^fastapi$/ },
    { id: 'flask', label: 'Flask', packages: /^flask$/ },
    { id: 'rails', label: 'Rails', packages: /^rails$/ },
    { id: 'spring', label: 'Spring', packages: /^spring-(boot|core|context)/ },
    { id: 'laravel', label: 'Laravel', packages: /^laravel\/framework$/ },
    { id: 'asp_net', label: 'ASP.NET', packages: /^microsoft\.(aspnetcore|net\.sdk\.web)/ },
    {
      id: 'http',
      label: 'HTTP and APIs',
      files: /\/(openapi|swagger)\.(json|ya?ml)$/,
      packages:
        /^(express|fastify|koa|hono|axios|@nestjs\/core|requests|httpx|aiohttp|flask|fastapi|djangorestframework|axum|actix-web|reqwest|spring-boot-starter-web)$|\/(gin-gonic\/gin|go-chi\/chi|labstack\/echo|gorilla\/mux|gofiber\/fiber)\b/,
    },
    {
      id: 'graphql',
      label: 'GraphQL',
      files: /\.graphql$/,
      packages: /^(graphql|graphene|@apollo\/.+)$/,
    },
  ],
  Data: [
    { id: 'sql', label: 'SQL', files: /\.sql$/, packages: /^(knex|sqlx)$/ },
    {
      id: 'orm',
      label: 'ORMs',
      packages:
        /^((flask-)?sqlalchemy|sqlmodel|prisma|@prisma\/client|drizzle-orm|typeorm|sequelize|diesel|sea-orm|hibernate-core|spring-boot-starter-data-jpa|gorm\.io\/gorm)$/,
      implies: 'sql',
    },
    {
      id: 'postgresql',
      label: 'PostgreSQL',
      packages: /^(pg|postgres(ql)?|psycopg.*|asyncpg|npgsql.*|tokio-postgres)$|\/(pgx|lib\/pq)\b/,
      images: /^(postgres(ql)?|postgis)$/,
      implies: 'sql',
    },
    {
      id: 'mysql',
      label: 'MySQL',
      packages: /^(py)?mysql|\/mysql$/,
      images: /^(mysql|mariadb)$/,
      implies: 'sql',
    },
    { id: 'sqlite', label: 'SQLite', packages: /sqlite|^sql\.js$/, implies: 'sql' },
    {
      id: 'mongodb',
      label: 'MongoDB',
      packages: /^(mongodb|mongoose|pymongo)$/,
      images: /^mongo(db)?$/,
    },
    {
      id: 'redis',
      label: 'Redis',
      packages: /^(io)?redis$|\/go-redis\b/,
      images: /^(redis|valkey)$/,
    },
    { id: 'kafka', label: 'Kafka', packages: /kafka/, images: /kafka/ },
    { id: 'pandas', label: 'pandas', packages: /^pandas$/ },
    {
      id: 'machine_learning',
      label: 'Machine learning',
      packages: /^(torch|tensorflow|scikit-learn|jax)$/,
    },
  ],
  Infrastructure: [
    { id: 'docker', label: 'Docker', files: DOCKERFILE },
    { id: 'docker_compose', label: 'Docker Compose', files: COMPOSE_FILE, implies: 'docker' },
    {
      id: 'kubernetes',
      label: 'Kubernetes',
      files: /\/(Chart|kustomization|skaffold)\.ya?ml$|\/(k8s|kubernetes)\/.+\.ya?ml$/,
    },
    { id: 'terraform', label: 'Terraform', files: /\.tf$|\/\.terraform\.lock\.hcl$/ },
    { id: 'ansible', label: 'Ansible', files: /\/ansible\.cfg$/, packages: /^ansible(-core)?$/ },
    {
      id: 'aws',
      label: 'AWS',
      files: /\/(cdk\.json|samconfig\.toml)$/,
      packages: /^(boto3|@?aws-[cs]dk.*)$/,
    },
    { id: 'nginx', label: 'nginx', files: /\/nginx\.conf$/, images: /^nginx$/ },
    { id: 'ci_cd', label: 'CI/CD', files: CI_FILE },
    {
      id: 'github_actions',
      label: 'GitHub Actions',
      files: /\/\.github\/workflows\/[^/]+\.ya?ml$/,
    },
  ],
  Tools: [
    { id: 'git', label: 'Git', files: /\/\.git(ignore|attributes)?$/ },
    {
      id: 'packages',
      label: 'Packages and dependencies',
      files: /\/(package\.json|pyproject\.toml|Pipfile|requirements[^/]*\.txt)$/,
    },
    { id: 'npm', label: 'npm', files: /\/package-lock\.json$/, implies: 'javascript' },
    { id: 'pnpm', label: 'pnpm', files: /\/pnpm-(lock|workspace)\.yaml$/, implies: 'javascript' },
    { id: 'yarn', label: 'Yarn', files: /\/yarn\.lock$/, implies: 'javascript' },
    { id: 'bun', label: 'Bun', files: /\/bun\.lockb?$/, implies: 'javascript' },
    { id: 'poetry', label: 'Poetry', files: /\/poetry\.lock$/ },
    { id: 'uv', label: 'uv', files: /\/uv\.lock$/ },
  ],
  Craft: [
    {
      id: 'testing',
      label: 'Testing',
      packages:
        /^(jest|vitest|mocha|cypress|@playwright\/test|pytest|rspec(-rails)?|junit.*|xunit|phpunit\/phpunit)$/,
    },
    { id: 'debugging', label: 'Debugging' },
    {
      id: 'security',
      label: 'Security',
      packages:
        /^(bcrypt(js)?|argon2(-cffi)?|passlib|jsonwebtoken|jose|pyjwt|python-jose|passport|next-auth|helmet|spring-boot-starter-security)$|\/golang-jwt\b/,
    },
    { id: 'performance', label: 'Performance' },
    { id: 'software_architecture', label: 'Software architecture' },
  ],
};

/** `files` is tested against a path that starts with `/`. */
export const knownTopics: readonly KnownTopic[] = Object.entries(DOMAINS).flatMap(
  ([group, topics]) => topics.map((topic) => ({ ...topic, group })),
);
